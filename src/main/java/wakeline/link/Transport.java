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
    String name,
    Trust trust,
    Map<String, String> headers,
    Optional<ProxyServer> proxy,
    PlainHttpPolicy plainHttp,
    Remedy.Advice advice) {
  /** With the system's trust, and neither headers nor a proxy. */
  public static Transport named(String name) {
    return new Transport(
        name,
        Trust.SYSTEM,
        Map.of(),
        Optional.empty(),
        PlainHttpPolicy.PRIVATE_ONLY,
        Remedy.Advice.SILENT);
  }

  Transport with(Remedy.Advice next) {
    return new Transport(name, trust, headers, proxy, plainHttp, next);
  }

  @Override
  public String toString() {
    return "Transport[" + name + "]";
  }
}
