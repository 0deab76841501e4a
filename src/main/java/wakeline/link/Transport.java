package wakeline.link;

import java.util.Map;
import java.util.Optional;

/**
 * How every connection of one {@link Passage} is made, the socket and each request alike.
 *
 * @param name what a sentence calls the far end
 * @param headers may hold secrets
 */
public record Transport(
    String name, Trust trust, Map<String, String> headers, Optional<HttpProxy> proxy) {

  /** With the system's trust, and neither headers nor a proxy. */
  public static Transport named(String name) {
    return new Transport(name, Trust.SYSTEM, Map.of(), Optional.empty());
  }

  @Override
  public String toString() {
    return "Transport[" + name + "]";
  }
}
