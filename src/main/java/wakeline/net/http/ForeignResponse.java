package wakeline.net.http;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import wakeline.net.ConnectFailure;
import wakeline.net.GatewayAddress;
import wakeline.net.Remedy;
import wakeline.net.route.OpenRoute;

/**
 * Explains an HTTP response that did not come from the gateway. It judges by the response alone: no
 * redirect is followed, and a redirect's query is never shown.
 */
record ForeignResponse(OpenRoute openRoute, GatewayHttp.Response response, String product) {
  private static final Pattern CLOUDFLARE =
      Pattern.compile("\\.cloudflareaccess\\.com|/cdn-cgi/access/");
  private static final Pattern SINGLE_SIGN_ON =
      Pattern.compile("(?i)/oauth2?/|/authorize\\b|openid|saml|goauthentik|pomerium|[?&]rd=");
  private static final Pattern PORTAL_PAGE =
      Pattern.compile("(?i)WISPAccessGatewayParam|captive|hotspot|wi-?fi|http-equiv=.?refresh");

  /** nginx and Go servers, such as Caddy, say this when plain http reaches their https port. */
  private static final Pattern HTTPS_PORT =
      Pattern.compile("HTTP request (was sent )?to (an )?HTTPS");

  /** A redirect to the same gateway keeps the path of the product's first request. */
  private static final Pattern SAME_ROUTE =
      Pattern.compile("(https?://[\\w.:\\[\\]/~-]{1,200})/(api/status|health)");

  /** The result is never a sign-in failure, so the retries go on. */
  ConnectFailure failure() {
    int status = response.status();
    String location = response.header("Location").orElse("");
    if (status >= 500 && status != 511) {
      return ConnectFailure.network(unavailable(status));
    }
    if (CLOUDFLARE.matcher(location).find() || response.header("CF-Access-Domain").isPresent()) {
      return accessProxy("Cloudflare Access");
    }
    if (response.header("CF-Mitigated").isPresent()) {
      return wrongServer(
          "Cloudflare answered for %s with a challenge that only a browser can pass. Exempt that name from its bot checks.");
    }
    return switch (status) {
      case 511 -> portal();
      case 401, 403, 407 -> accessProxy("An access proxy or another service");
      case 301, 302, 303, 307, 308 -> redirect(location);
      default -> page();
    };
  }

  private String unavailable(int status) {
    String message =
        switch (status) {
          case 502, 504 ->
              "The proxy at %s cannot reach the gateway behind it (HTTP %d). Check that the gateway is running, on the port that the proxy forwards to.";
          case 530 ->
              "Cloudflare has no tunnel to %s (HTTP %d). Check that cloudflared is running on the server.";
          default -> "%s is not ready to serve (HTTP %d).";
        };
    return message.formatted(openRoute.name(), status);
  }

  private ConnectFailure page() {
    if (response.status() == 400 && HTTPS_PORT.matcher(response.body()).find()) {
      return wrongServer("%s expects https. Start the address with https://.");
    }
    if (canBeIntercepted() && PORTAL_PAGE.matcher(response.body()).find()) {
      return portal();
    }
    return wrongServer(
        "%s answered (HTTP %d), but it is not a %s gateway. Check the name, the port and the path.",
        response.status(), product);
  }

  private ConnectFailure redirect(String location) {
    if (SINGLE_SIGN_ON.matcher(location).find()) {
      return accessProxy("An access proxy");
    }
    Matcher moved = SAME_ROUTE.matcher(location);
    if (moved.matches()) {
      return wrongServer(
          "%s redirects to %s. If that is your gateway, use that address.", moved.group(1));
    }
    Optional<GatewayAddress> target = absolute(location);
    if (target.isPresent() && !target.get().host().equals(openRoute.address().host())) {
      return canBeIntercepted()
          ? portal()
          : accessProxy("An access proxy that signs in at " + target.get().host());
    }
    if (!openRoute.address().secure() && target.filter(GatewayAddress::secure).isPresent()) {
      return wrongServer(
          "%s redirects to https. Use the address https://%s.",
          target.get().hostHeader() + openRoute.address().prefix());
    }
    return wrongServer(
        "%s redirects to a page of its own (HTTP %d). Check the path, or look for a login page in your browser.",
        response.status());
  }

  /** A Wi-Fi network cannot intercept a connection that uses TLS or loopback. */
  private boolean canBeIntercepted() {
    return !openRoute.address().secure() && !openRoute.address().isLoopback();
  }

  private ConnectFailure portal() {
    return wrongServer(
        "A Wi-Fi login page answered in place of %s. Sign in to this network in your browser.");
  }

  private ConnectFailure accessProxy(String who) {
    return wrongServer(
            "%2$s turned away the request to %1$s (HTTP %3$d); it is not %4$s that refuses. %5$s",
            who,
            response.status(),
            product,
            openRoute.transport().headers().isEmpty()
                ? "It may need extra headers."
                : "Its extra headers may have expired.")
        .with(Remedy.SET_ACCESS_HEADERS);
  }

  /** The gateway's name is the format's first argument. */
  private ConnectFailure wrongServer(String message, Object... rest) {
    Object[] arguments = Stream.concat(Stream.of(openRoute.name()), Stream.of(rest)).toArray();
    return new ConnectFailure(ConnectFailure.Kind.WRONG_SERVER, message.formatted(arguments));
  }

  private static Optional<GatewayAddress> absolute(String location) {
    try {
      return Optional.of(location)
          .filter(it -> it.matches("(?is)https?://.*"))
          .map(GatewayAddress::parse);
    } catch (IllegalArgumentException unreadable) {
      return Optional.empty();
    }
  }
}
