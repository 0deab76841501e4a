package wakeline.net.route;

import java.net.ConnectException;
import java.net.NetworkInterface;
import java.net.NoRouteToHostException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.util.Collections;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.MessageConstraintException;
import wakeline.io.OperatingSystem;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;
import wakeline.net.GatewayAddress;
import wakeline.net.LocalNetworkPermission;
import wakeline.net.proxy.ProxyServer;
import wakeline.net.tls.GatewayTrustManager;

/**
 * Turns a route's exceptions into messages. It never quotes one, since that may hold a URL.
 *
 * @param online whether this computer is on any network
 */
public record FailureMessages(OpenRoute openRoute, BooleanSupplier online, OperatingSystem os) {

  public FailureMessages(OpenRoute openRoute) {
    this(openRoute, FailureMessages::hasNetwork, OperatingSystem.current());
  }

  public ConnectFailure explain(Throwable error) {
    return openRoute.withAdvice(
        causes(error)
            .flatMap(cause -> alreadyKnown(cause).stream())
            .findFirst()
            .or(() -> neverConnected(error).map(ConnectFailure::network))
            .orElseGet(() -> afterConnecting(error)));
  }

  ConnectFailure unknownName() {
    String host = openRoute.address().host();
    return ConnectFailure.network(
        "The name "
            + host
            + " was not found. Check it, and your VPN."
            + (host.matches("(?i).*\\.local\\.?") ? LocalNetworkPermission.advice(os) : ""));
  }

  public ConnectFailure broken() {
    return ConnectFailure.network("The connection to " + openRoute.name() + " broke.");
  }

  public ConnectFailure notHttp() {
    return new ConnectFailure(
        ConnectFailure.Kind.WRONG_SERVER,
        openRoute.name()
            + " answered, but not as a gateway. Check the port, and whether it needs https.");
  }

  private Optional<ConnectFailure> alreadyKnown(Throwable cause) {
    return switch (cause) {
      case ConnectFailureException known -> Optional.of(known.failure());
      case GatewayTrustManager.Rejection rejection ->
          Optional.of(rejection.toFailure(openRoute.name()));
      default -> Optional.empty();
    };
  }

  private Optional<String> neverConnected(Throwable error) {
    boolean unknown = hasCause(error, UnknownHostException.class);
    boolean noRoute =
        hasCause(error, NoRouteToHostException.class) || hasMessage(error, "unreachable");
    if (!unknown && !noRoute && !hasCause(error, ConnectException.class)) {
      return Optional.empty();
    }
    if ((unknown || noRoute) && !online.getAsBoolean()) {
      return Optional.of("This computer has no network connection.");
    }
    if (proxy().isPresent()) {
      return Optional.of(
          "The proxy " + proxy().get() + " cannot be reached. Check the proxy settings.");
    }
    if (unknown) {
      return Optional.of(unknownName().message());
    }
    if (noRoute) {
      return Optional.of(
          "There is no network route to "
              + openRoute.name()
              + "."
              + LocalNetworkPermission.advice(os));
    }
    return Optional.of(hasMessage(error, "timed out") ? timedOut() : nothingListens());
  }

  private String nothingListens() {
    GatewayAddress address = openRoute.address();
    String advice;
    if (address.secure()) {
      advice =
          "Start the proxy that gives the gateway https. If it has none, use SSH, or http:// on a LAN.";
    } else if (address.isLoopback()) {
      advice = "Is the gateway running there?";
    } else {
      advice =
          "Start the gateway there. If it listens only on its own loopback, as it does by default, use SSH.";
    }
    return "Nothing is listening at " + openRoute.name() + ". " + advice;
  }

  private ConnectFailure afterConnecting(Throwable error) {
    if (hasCause(error, SocketTimeoutException.class) || error instanceof TimeoutException) {
      return ConnectFailure.network(timedOut());
    }
    if (hasCause(error, SSLException.class) && !hasCause(error, SocketException.class)) {
      return ConnectFailure.network(tlsFailure(error));
    }
    boolean garbled =
        hasCause(error, HttpException.class) || hasCause(error, MessageConstraintException.class);
    return garbled ? notHttp() : broken();
  }

  /** Caddy and Tailscale Serve end the handshake with an alert when they do not know the name. */
  private String tlsFailure(Throwable error) {
    if (hasMessage(error, "internal_error") || hasMessage(error, "unrecognized_name")) {
      return openRoute.name()
          + " uses https, but has no certificate for that name. Use the full name that it serves.";
    }
    if (hasMessage(error, "Unsupported or unrecognized SSL message")) {
      return openRoute.name()
          + " does not use https. Use SSH or an https proxy, or on a LAN, start the address with http://.";
    }
    return "Wakeline could not make a secure connection to "
        + openRoute.name()
        + ". Check whether it uses https.";
  }

  private String timedOut() {
    String via = proxy().map(proxy -> " through the proxy " + proxy).orElse("");
    return openRoute.name()
        + " did not answer in time"
        + via
        + (openRoute.address().isLoopback() ? ". It may be busy or frozen." : ". Is your VPN up?");
  }

  private Optional<ProxyServer> proxy() {
    return openRoute.transport().proxy();
  }

  private static boolean hasNetwork() {
    try {
      for (NetworkInterface adapter : Collections.list(NetworkInterface.getNetworkInterfaces())) {
        if (adapter.isUp()
            && adapter
                .inetAddresses()
                .anyMatch(ip -> !ip.isLoopbackAddress() && !ip.isLinkLocalAddress())) {
          return true;
        }
      }
      return false;
    } catch (SocketException cannotTell) {
      return true;
    }
  }

  private static Stream<Throwable> causes(Throwable error) {
    return Stream.iterate(error, Objects::nonNull, Throwable::getCause);
  }

  private static boolean hasCause(Throwable error, Class<? extends Throwable> type) {
    return causes(error).anyMatch(type::isInstance);
  }

  private static boolean hasMessage(Throwable error, String words) {
    return causes(error).anyMatch(cause -> String.valueOf(cause.getMessage()).contains(words));
  }
}
