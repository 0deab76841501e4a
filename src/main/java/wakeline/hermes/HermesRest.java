package wakeline.hermes;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URLEncoder;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import wakeline.net.ConnectFailureException;
import wakeline.net.GatewayAddress;
import wakeline.net.route.OpenRoute;

/** Hermes's REST API, through whichever entrance works at the time. Every call blocks. */
public final class HermesRest {
  private static final Pattern PER_PROFILE =
      Pattern.compile("/api/(config|env|status|sessions|logs|gateway)([/?].*)?");

  private final Supplier<HermesEntrance> entrance;
  private final String profile;

  /** Scopes what differs between profiles to this one; empty means the gateway's own. */
  public HermesRest(Supplier<HermesEntrance> entrance, String profile) {
    this.entrance = entrance;
    this.profile = profile.strip();
  }

  public HermesRest(Supplier<HermesEntrance> entrance) {
    this(entrance, "");
  }

  public HermesRest(GatewayAddress address, Credentials credentials) {
    this(() -> new HermesEntrance(address, credentials));
  }

  /** The same server, scoped to another profile. */
  public HermesRest forProfile(String other) {
    return new HermesRest(entrance, other);
  }

  boolean isScoped() {
    return !profile.isEmpty();
  }

  /** The profile that requests name, if they name one. */
  Optional<String> scope() {
    return Optional.of(profile).filter(name -> !name.isEmpty());
  }

  /** The names of the gateway's profiles, {@code default} among them. It can take seconds. */
  public List<String> profiles() throws ConnectFailureException {
    return get("/api/profiles")
        .path("profiles")
        .valueStream()
        .map(each -> Json.text(each, "name"))
        .filter(name -> !name.isEmpty())
        .toList();
  }

  JsonNode get(String route) throws ConnectFailureException {
    return send("GET", route, null);
  }

  /** The JSON of a successful answer; any other answer is explained in the exception. */
  JsonNode send(String method, String route, @Nullable JsonNode body)
      throws ConnectFailureException {
    return ask(method, route, body).orThrow();
  }

  /**
   * Any answer, whatever its status.
   *
   * @throws ConnectFailureException if none came
   */
  public RestAnswer ask(String method, String route, @Nullable JsonNode body)
      throws ConnectFailureException {
    HermesEntrance way = entrance.get();
    try (OpenRoute openRoute = way.route().open()) {
      return new RestExchange(RestExchange.http(openRoute), way.credentials())
          .ask(method, scoped(route), body);
    }
  }

  private String scoped(String route) {
    if (profile.isEmpty() || !PER_PROFILE.matcher(route).matches()) {
      return route;
    }
    return route
        + (route.contains("?") ? "&" : "?")
        + "profile="
        + URLEncoder.encode(profile, UTF_8);
  }
}
