package wakeline.link;

import java.util.Map;
import java.util.TreeMap;

/**
 * An open {@link Route}.
 *
 * @param address where to connect, which for a tunnel is its local end
 * @param release frees whatever the route holds for this passage, without blocking
 */
public record Passage(GatewayAddress address, Transport transport, Runnable release)
    implements AutoCloseable {

  /** Straight to the address, with the system's trust and no proxy. */
  public Passage(GatewayAddress address, Runnable release) {
    this(address, Transport.named(address.hostAndPort()), release);
  }

  /** What a sentence calls the far end. */
  public String name() {
    return transport.name();
  }

  /** The trouble, followed by how to apply its remedy from where the user is. */
  public Trouble advised(Trouble trouble) {
    return trouble.followedBy(transport.advice().on(trouble.remedy(), address));
  }

  /** The headers that every request starts with, by name in any case. */
  Map<String, String> requestHeaders() {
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
