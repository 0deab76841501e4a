package wakeline.net.route;

import java.util.Map;
import java.util.TreeMap;
import wakeline.net.ConnectFailure;
import wakeline.net.GatewayAddress;

/**
 * An open {@link Route}.
 *
 * @param address where to connect, which for a tunnel is its local end
 * @param release frees whatever the route holds for this passage, without blocking
 */
public record OpenRoute(GatewayAddress address, TransportOptions transport, Runnable release)
    implements AutoCloseable {

  /** Straight to the address, with the system's trust and no proxy. */
  public OpenRoute(GatewayAddress address, Runnable release) {
    this(address, TransportOptions.named(address.hostAndPort()), release);
  }

  /** What a sentence calls the far end. */
  public String name() {
    return transport.name();
  }

  /** The trouble, followed by how to apply its remedy from where the user is. */
  public ConnectFailure withAdvice(ConnectFailure failure) {
    return failure.append(transport.advice().describe(failure.remedy(), address));
  }

  /** The headers that every request starts with, by name in any case. */
  public Map<String, String> requestHeaders() {
    Map<String, String> all = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    all.put("Host", address.hostHeader());
    all.put("User-Agent", "Wakeline");
    all.putAll(transport.headers());
    return all;
  }

  @Override
  public void close() {
    release.run();
  }
}
