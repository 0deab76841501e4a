package wakeline.link;

import java.net.URI;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * An HTTP answer that did not come from the gateway, told apart by the answer alone: no redirect is
 * followed, and of its target only the host is shown.
 */
record Stranger(Passage passage, GatewayHttp.Response response, String product) {
  private static final Pattern CLOUDFLARE =
      Pattern.compile("\\.cloudflareaccess\\.com|/cdn-cgi/access/");
  private static final Pattern SINGLE_SIGN_ON =
      Pattern.compile("(?i)/oauth2?/|/authorize\\b|openid|saml|goauthentik|pomerium|[?&]rd=");
  private static final Pattern PORTAL_PAGE =
      Pattern.compile("(?i)WISPAccessGatewayParam|captive|hotspot|wi-?fi|http-equiv=.?refresh");

  /** None of these stops the retries. */
  Trouble trouble() {
    int status = response.status();
    if (status == 407 && passage.transport().proxy().isPresent()) {
      return passage.transport().proxy().get().refusal(status, passage.name());
    }
    if (status >= 500 && status != 511) {
      return Trouble.network(passage.name() + " is not ready to serve (HTTP " + status + ").");
    }
    return new Trouble(Trouble.Kind.WRONG_SERVER, sentence(status));
  }

  private String sentence(int status) {
    String location = response.headers().firstValue("Location").orElse("");
    if (CLOUDFLARE.matcher(location).find()
        || response.headers().firstValue("CF-Access-Domain").isPresent()) {
      return accessProxy("Cloudflare Access");
    }
    return switch (status) {
      case 511 -> portal();
      case 401, 403, 407 -> accessProxy("An access proxy or another service");
      case 301, 302, 303, 307, 308 -> redirect(location);
      default ->
          canBeIntercepted() && PORTAL_PAGE.matcher(response.body()).find()
              ? portal()
              : "%s answered (HTTP %d), but it is not a %s gateway. Check the port and the path."
                  .formatted(passage.name(), status, product);
    };
  }

  private String redirect(String location) {
    if (SINGLE_SIGN_ON.matcher(location).find()) {
      return accessProxy("An access proxy");
    }
    Optional<URI> target = absolute(location);
    if (target.isPresent() && !target.get().getHost().equalsIgnoreCase(passage.address().host())) {
      return canBeIntercepted()
          ? portal()
          : accessProxy("An access proxy that signs in at " + target.get().getHost());
    }
    if (!passage.address().secure()
        && target.filter(uri -> "https".equalsIgnoreCase(uri.getScheme())).isPresent()) {
      return passage.name() + " redirects to https. Put https:// in front of the address.";
    }
    return "%s redirects to a page of its own (HTTP %d). Check the path, or look for a login page in your browser."
        .formatted(passage.name(), response.status());
  }

  /** A Wi-Fi network cannot answer under a verified certificate, nor on loopback. */
  private boolean canBeIntercepted() {
    return !passage.address().secure() && !passage.address().isLoopback();
  }

  private String portal() {
    return "A Wi-Fi login page answered in place of %s. Sign in to this network in your browser."
        .formatted(passage.name());
  }

  private String accessProxy(String who) {
    return "%s turned away the request to %s (HTTP %d); it is not %s that refuses. %s"
        .formatted(
            who,
            passage.name(),
            response.status(),
            product,
            passage.transport().headers().isEmpty()
                ? "It may need extra headers."
                : "Its extra headers may have expired.");
  }

  private static Optional<URI> absolute(String location) {
    try {
      // Portals put anything in a query, unescaped.
      return Optional.of(URI.create(location.replaceFirst("[?#].*", "")))
          .filter(uri -> uri.getHost() != null);
    } catch (IllegalArgumentException unreadable) {
      return Optional.empty();
    }
  }
}
