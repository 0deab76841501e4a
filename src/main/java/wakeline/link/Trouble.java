package wakeline.link;

import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.ProtocolException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.net.http.HttpTimeoutException;
import java.nio.channels.UnresolvedAddressException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateExpiredException;
import java.security.cert.CertificateNotYetValidException;
import javax.net.ssl.SSLException;

/**
 * Why a gateway cannot be reached.
 *
 * @param sentence for the user; it holds no secret
 */
public record Trouble(Kind kind, String sentence) {
  static final Trouble NO_ANSWER = network("The gateway did not answer in time. Is your VPN up?");
  static final Trouble NEVER_READY =
      new Trouble(
          Kind.WRONG_SERVER,
          "The server opened a WebSocket but never announced a gateway. Check the address.");

  /** What went wrong, as far as it changes what the client does next. */
  public enum Kind {
    /** Anything that may mend by itself. */
    NETWORK,
    /** Something answered, but not the gateway: a portal, a proxy, another service. */
    WRONG_SERVER,
    /** The gateway sent more than the size limit at once. */
    TOO_LARGE,
    /** The gateway itself refused the credentials. Only this stops the retries. */
    SIGN_IN
  }

  public static Trouble network(String sentence) {
    return new Trouble(Kind.NETWORK, sentence);
  }

  /** Words for a socket or HTTP failure. Exception texts are left out: they can hold a URL. */
  public static Trouble of(Throwable failure, GatewayAddress address) {
    String where = address.hostAndPort();
    if (has(failure, UnknownHostException.class)
        || has(failure, UnresolvedAddressException.class)) {
      return network("The name " + address.host() + " was not found. Check it, and your VPN.");
    }
    if (has(failure, CertificateException.class)) {
      return network("The certificate of " + where + " " + certificateFault(failure) + ".");
    }
    if (has(failure, SSLException.class) && !has(failure, SocketException.class)) {
      return network("No secure connection to " + where + ". Check whether it uses https.");
    }
    if (has(failure, ProtocolException.class)) {
      return notHttp(address);
    }
    if (has(failure, SocketTimeoutException.class) || has(failure, HttpTimeoutException.class)) {
      return network(where + " did not answer in time. Is your VPN up?");
    }
    if (has(failure, NoRouteToHostException.class) || says(failure, "unreachable")) {
      return network("There is no network route to " + where + ".");
    }
    if (has(failure, ConnectException.class)) {
      return network("Nothing is listening at " + where + ". Is the gateway running there?");
    }
    return broken(address);
  }

  static Trouble broken(GatewayAddress address) {
    return network("The connection to " + address.hostAndPort() + " broke.");
  }

  static Trouble notHttp(GatewayAddress address) {
    return new Trouble(
        Kind.WRONG_SERVER,
        address.hostAndPort()
            + " answered, but not as a gateway. Check the port, and whether it needs https.");
  }

  private static String certificateFault(Throwable failure) {
    if (has(failure, CertificateExpiredException.class)
        || has(failure, CertificateNotYetValidException.class)) {
      return "is out of date, or this computer's clock is wrong";
    }
    // The JDK has no exception type for a name that does not match.
    return says(failure, "matching") || says(failure, "subject alternative")
        ? "is for another name"
        : "is not signed by an authority that Wakeline trusts";
  }

  private static boolean has(Throwable failure, Class<? extends Throwable> type) {
    return type.isInstance(failure)
        || (failure.getCause() != null && has(failure.getCause(), type));
  }

  private static boolean says(Throwable failure, String word) {
    return String.valueOf(failure.getMessage()).contains(word)
        || (failure.getCause() != null && says(failure.getCause(), word));
  }
}
