package wakeline.net.route;

import java.util.Map;
import java.util.Optional;
import wakeline.net.PlainHttpPolicy;
import wakeline.net.Remedy;
import wakeline.net.proxy.ProxyServer;
import wakeline.net.tls.TlsTrust;

/**
 * Says how the WebSocket and the requests of one {@link OpenRoute} connect.
 *
 * @param name the gateway's name for messages
 * @param headers may hold secrets
 */
public record TransportOptions(
    String name,
    TlsTrust trust,
    Map<String, String> headers,
    Optional<ProxyServer> proxy,
    PlainHttpPolicy plainHttp,
    Remedy.Advice advice) {
  /** Returns options with the system's trust, and neither headers nor a proxy. */
  public static TransportOptions named(String name) {
    return new TransportOptions(
        name,
        TlsTrust.SYSTEM,
        Map.of(),
        Optional.empty(),
        PlainHttpPolicy.PRIVATE_ONLY,
        Remedy.Advice.NONE);
  }

  TransportOptions with(Remedy.Advice next) {
    return new TransportOptions(name, trust, headers, proxy, plainHttp, next);
  }

  @Override
  public String toString() {
    return "Transport[" + name + "]";
  }
}
