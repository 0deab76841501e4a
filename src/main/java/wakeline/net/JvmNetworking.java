package wakeline.net;

import java.lang.management.ManagementFactory;
import java.security.Security;
import java.util.List;
import java.util.Properties;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** Keeps the JVM from carrying what it has learned on one network over to the next. */
public final class JvmNetworking {
  private static final Pattern PROXY_PROPERTY =
      Pattern.compile(
          "(https?\\.proxy|socksProxy)(Host|Port)|http\\.nonProxyHosts|socksNonProxyHosts");

  private JvmNetworking() {}

  /** The JDK reads these switches only once, so call this before any networking. */
  public static void configure() {
    // The system's resolver has its own cache, which it empties when the network changes.
    Security.setProperty("networkaddress.cache.ttl", "0");
    Security.setProperty("networkaddress.cache.negative.ttl", "0");
    System.getProperties().putIfAbsent("java.net.useSystemProxies", "true");
    forgetLaunchProxies(
        System.getProperties(), () -> ManagementFactory.getRuntimeMXBean().getInputArguments());
  }

  /**
   * On macOS the JVM copies the current network's proxies into properties as it starts, and those
   * outrank the system's settings from then on. Properties that the user passed are kept.
   */
  static void forgetLaunchProxies(Properties properties, Supplier<List<String>> jvmArguments) {
    List<String> found =
        properties.stringPropertyNames().stream()
            .filter(PROXY_PROPERTY.asMatchPredicate())
            .toList();
    for (String name : found) {
      if (jvmArguments.get().stream().noneMatch(it -> it.startsWith("-D" + name + "="))) {
        properties.remove(name);
      }
    }
  }
}
