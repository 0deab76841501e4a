package wakeline.link;

import java.net.ConnectException;
import java.net.NetworkInterface;
import java.net.NoRouteToHostException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.util.Collections;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.MessageConstraintException;
import wakeline.io.OperatingSystem;

/**
 * Words for what goes wrong on a passage. Exception texts are left out: they can hold a URL.
 *
 * @param online whether this computer is on any network
 */
record Failures(Passage passage, BooleanSupplier online, OperatingSystem os) {

  Failures(Passage passage) {
    this(passage, Failures::hasNetwork, OperatingSystem.current());
  }

  Trouble explain(Throwable failure) {
    return passage.advised(
        causes(failure)
            .flatMap(cause -> alreadyKnown(cause).stream())
            .findFirst()
            .or(() -> neverConnected(failure).map(Trouble::network))
            .orElseGet(() -> afterConnecting(failure)));
  }

  Trouble unknownName() {
    String host = passage.address().host();
    return Trouble.network(
        "The name "
            + host
            + " was not found. Check it, and your VPN."
            + (host.matches("(?i).*\\.local\\.?") ? LocalNetworkPermission.advice(os) : ""));
  }

  Trouble broken() {
    return Trouble.network("The connection to " + passage.name() + " broke.");
  }

  Trouble notHttp() {
    return new Trouble(
        Trouble.Kind.WRONG_SERVER,
        passage.name()
            + " answered, but not as a gateway. Check the port, and whether it needs https.");
  }

  private Optional<Trouble> alreadyKnown(Throwable cause) {
    if (cause instanceof TroubleException known) {
      return Optional.of(known.trouble());
    }
    if (cause instanceof CertificateCheck.Rejection rejection) {
      return Optional.of(rejection.about(passage.name()));
    }
    return Optional.empty();
  }

  private Optional<String> neverConnected(Throwable failure) {
    boolean unknown = has(failure, UnknownHostException.class);
    boolean noRoute = has(failure, NoRouteToHostException.class) || says(failure, "unreachable");
    if (!unknown && !noRoute && !has(failure, ConnectException.class)) {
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
      return Optional.of(unknownName().sentence());
    }
    if (noRoute) {
      return Optional.of(
          "There is no network route to "
              + passage.name()
              + "."
              + LocalNetworkPermission.advice(os));
    }
    return Optional.of(says(failure, "timed out") ? silence() : nothingListens());
  }

  private String nothingListens() {
    GatewayAddress address = passage.address();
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
    return "Nothing is listening at " + passage.name() + ". " + advice;
  }

  private Trouble afterConnecting(Throwable failure) {
    if (has(failure, SocketTimeoutException.class)) {
      return Trouble.network(silence());
    }
    if (has(failure, SSLException.class) && !has(failure, SocketException.class)) {
      return Trouble.network(tlsFailure(failure));
    }
    boolean garbled =
        has(failure, HttpException.class) || has(failure, MessageConstraintException.class);
    return garbled ? notHttp() : broken();
  }

  /** Caddy and Tailscale Serve end the handshake with an alert when they do not know the name. */
  private String tlsFailure(Throwable failure) {
    if (says(failure, "internal_error") || says(failure, "unrecognized_name")) {
      return passage.name()
          + " uses https, but has no certificate for that name. Use the full name that it serves.";
    }
    if (says(failure, "Unsupported or unrecognized SSL message")) {
      return passage.name()
          + " does not use https. Use SSH or an https proxy, or on a LAN, start the address with http://.";
    }
    return "Wakeline could not make a secure connection to "
        + passage.name()
        + ". Check whether it uses https.";
  }

  private String silence() {
    String way = proxy().map(proxy -> " through the proxy " + proxy).orElse("");
    return passage.name()
        + " did not answer in time"
        + way
        + (passage.address().isLoopback() ? ". It may be busy or frozen." : ". Is your VPN up?");
  }

  private Optional<ProxyServer> proxy() {
    return passage.transport().proxy();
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

  private static Stream<Throwable> causes(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause);
  }

  private static boolean has(Throwable failure, Class<? extends Throwable> type) {
    return causes(failure).anyMatch(type::isInstance);
  }

  private static boolean says(Throwable failure, String words) {
    return causes(failure).anyMatch(cause -> String.valueOf(cause.getMessage()).contains(words));
  }
}
