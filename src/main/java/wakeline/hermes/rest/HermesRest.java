package wakeline.hermes.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import wakeline.io.Json;
import wakeline.net.ConnectFailureException;
import wakeline.net.GatewayAddress;
import wakeline.net.http.GatewayHttp;
import wakeline.net.http.HttpPool;
import wakeline.net.http.TransferListener;

/**
 * Calls Hermes's REST API through whichever endpoint works at the time. Every call blocks, and an
 * interrupt abandons it.
 */
public final class HermesRest {
  private static final Pattern PER_PROFILE =
      Pattern.compile("/api/(config|env|status|sessions|logs|gateway|fs)([/?].*)?");

  /** Hermes closes a connection that has been idle for five seconds. */
  public static final Duration KEEP_ALIVE = Duration.ofSeconds(5);

  private final Supplier<HermesEndpoint> endpoint;
  private final HttpPool pool;
  private final String profile;

  /** Adds the profile to the routes that take one. An empty profile means the gateway's own. */
  public HermesRest(Supplier<HermesEndpoint> endpoint, String profile, HttpPool pool) {
    this.endpoint = endpoint;
    this.profile = profile.strip();
    this.pool = pool;
  }

  public HermesRest(Supplier<HermesEndpoint> endpoint, String profile) {
    this(endpoint, profile, new HttpPool(KEEP_ALIVE));
  }

  public HermesRest(Supplier<HermesEndpoint> endpoint) {
    this(endpoint, "");
  }

  public HermesRest(GatewayAddress address, Credentials credentials) {
    this(new HermesEndpoint(address, credentials));
  }

  private HermesRest(HermesEndpoint only) {
    this(() -> only);
  }

  /** Returns a client for the same server and another profile. */
  public HermesRest forProfile(String other) {
    return new HermesRest(endpoint, other, pool);
  }

  public boolean isScoped() {
    return !profile.isEmpty();
  }

  /** Returns the profile that requests name, if they name one. */
  public Optional<String> scope() {
    return Optional.of(profile).filter(name -> !name.isEmpty());
  }

  /** Returns the names of the profiles, including {@code default}. This can take seconds. */
  public List<String> profiles() throws ConnectFailureException {
    return get("/api/profiles")
        .path("profiles")
        .valueStream()
        .map(each -> Json.text(each, "name"))
        .filter(name -> !name.isEmpty())
        .toList();
  }

  public JsonNode get(String route) throws ConnectFailureException {
    return send("GET", route, null);
  }

  /** Returns the JSON of a successful response, and throws for any other. */
  public JsonNode send(String method, String route, @Nullable JsonNode body)
      throws ConnectFailureException {
    return request(method, route, body).orThrow();
  }

  /**
   * Returns the response, whatever its status.
   *
   * @throws ConnectFailureException if none came
   */
  public RestResponse request(String method, String route, @Nullable JsonNode body)
      throws ConnectFailureException {
    return request(method, route, body, TransferListener.NONE);
  }

  /** Does the same, and reports the response's progress. */
  public RestResponse request(
      String method, String route, @Nullable JsonNode body, TransferListener listener)
      throws ConnectFailureException {
    HermesEndpoint current = endpoint.get();
    try (HttpPool.Lease lease = pool.lease(current.route())) {
      return new RestExchange(
              lease.http(RestExchange.STALL_TIMEOUT, listener), current.credentials())
          .request(method, scoped(route), body);
    }
  }

  /** Asks for a range of a file's bytes, and leaves the response to the reader. */
  <T> T getRange(
      String route, long offset, int length, TransferListener listener, RangeReader<T> reader)
      throws IOException {
    HermesEndpoint current = endpoint.get();
    try (HttpPool.Lease lease = pool.lease(current.route())) {
      GatewayHttp http =
          lease
              .http(RestExchange.STALL_TIMEOUT, listener)
              .withHeader("Range", "bytes=" + offset + "-" + (offset + length - 1));
      return reader.read(
          current.credentials().send(http, "GET", route, null),
          new RestExchange(http, current.credentials()));
    }
  }

  /** Reads a response, with the exchange that can explain a failure. */
  interface RangeReader<T> {
    T read(GatewayHttp.Response response, RestExchange exchange) throws IOException;
  }

  /** Escapes a value for a route's path or query. */
  public static String encode(String value) {
    return URLEncoder.encode(value, UTF_8);
  }

  private String scoped(String route) {
    if (profile.isEmpty() || !PER_PROFILE.matcher(route).matches()) {
      return route;
    }
    return route + (route.contains("?") ? "&" : "?") + "profile=" + encode(profile);
  }
}
