package wakeline.link;

import java.net.ConnectException;
import java.net.NetworkInterface;
import java.net.NoRouteToHostException;
import java.net.ProtocolException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.net.http.HttpTimeoutException;
import java.nio.channels.UnresolvedAddressException;
import java.util.Collections;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;

/**
 * Words for what goes wrong on a passage. Exception texts are left out: they can hold a URL.
 *
 * @param online whether this computer is on any network
 */
record Failures(Passage passage, BooleanSupplier online) {
  private static final Pattern TUNNEL_REFUSED = Pattern.compile("Tunnel failed, got: (\\d{3})");

  Failures(Passage passage) {
    this(passage, Failures::hasNetwork);
  }

  Trouble explain(Throwable failure) {
    return causes(failure)
        .flatMap(cause -> alreadyKnown(cause).stream())
        .findFirst()
        .or(() -> neverConnected(failure).map(Trouble::network))
        .orElseGet(() -> afterConnecting(failure));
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
    // The JDK has no exception type for a proxy that refuses CONNECT.
    Matcher refused = TUNNEL_REFUSED.matcher(String.valueOf(cause.getMessage()));
    return proxy()
        .filter(_ -> refused.find())
        .map(proxy -> proxy.refusal(Integer.parseInt(refused.group(1)), passage.name()));
  }

  private Optional<String> neverConnected(Throwable failure) {
    boolean unknown =
        has(failure, UnknownHostException.class) || has(failure, UnresolvedAddressException.class);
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
      return Optional.of(
          "The name " + passage.address().host() + " was not found. Check it, and your VPN.");
    }
    if (noRoute) {
      return Optional.of("There is no network route to " + passage.name() + ".");
    }
    return Optional.of(
        says(failure, "timed out")
            ? silence()
            : "Nothing is listening at " + passage.name() + ". Is the gateway running there?");
  }

  private Trouble afterConnecting(Throwable failure) {
    if (has(failure, SocketTimeoutException.class) || has(failure, HttpTimeoutException.class)) {
      return Trouble.network(silence());
    }
    if (has(failure, SSLException.class) && !has(failure, SocketException.class)) {
      return Trouble.network(
          "No secure connection to " + passage.name() + ". Check whether it uses https.");
    }
    return has(failure, ProtocolException.class) ? notHttp() : broken();
  }

  private String silence() {
    String way = proxy().map(proxy -> " through the proxy " + proxy).orElse("");
    return passage.name() + " did not answer in time" + way + ". Is your VPN up?";
  }

  private Optional<HttpProxy> proxy() {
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
