package wakeline.hermes.auth;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLDecoder;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import wakeline.io.Json;
import wakeline.net.GatewayAddress;
import wakeline.net.route.Route;

/**
 * Hermes's gate in front of the strictest provider there is: every refresh rotates both tokens, and
 * a refresh token that is used twice revokes the session.
 */
public final class MockAuthServer implements AutoCloseable {
  public static final String USER = "tester";
  public static final String PASSWORD = "correct horse";
  public static final String LOGIN = "/auth/password-login";
  static final String TICKET = "/api/auth/ws-ticket";

  /** Stands for whichever route a refresh comes by. */
  static final String REFRESH = "refresh";

  private static final Response EXPIRED =
      new Response(401, "{\"error\":\"session_expired\",\"detail\":\"Unauthorized\"}");

  public record Response(int status, String body) {}

  /** Answers in the gate's place, by route. */
  public final Map<String, Response> faults = new ConcurrentHashMap<>();

  public volatile String password = PASSWORD;

  /** Over https, Hermes 0.23.2 sets a cookie with this in front and reads no other spelling. */
  volatile String cookiePrefix = "";

  /** The Webapp ends each cookie's name with this. It is empty on a dashboard. */
  volatile String webappSuffix = "";

  /** The Webapp takes no session without this cookie, and changes it to sign everyone out. */
  volatile String webappBinding = "b1".repeat(32);

  public volatile boolean gated = true;
  volatile boolean nativeFlow = true;

  /** A refresh has rotated its tokens, and answers once this completes. */
  volatile CompletableFuture<Void> refreshAnswer = CompletableFuture.completedFuture(null);

  private final HttpServer server;
  private final List<String> requests = new CopyOnWriteArrayList<>();
  private final Set<String> spent = new HashSet<>();
  private String access = "";
  private String refresh = "";
  private String challenge = "";
  private int issued;
  private int replays;

  public MockAuthServer() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
    server.setExecutor(Thread::startVirtualThread);
    server.createContext("/", this::serve);
    server.start();
  }

  public GatewayAddress address() {
    return GatewayAddress.parse("127.0.0.1:" + server.getAddress().getPort());
  }

  Route route() {
    return Route.to(address());
  }

  public List<String> requests() {
    return requests;
  }

  public long count(String route) {
    return requests.stream().filter(route::equals).count();
  }

  synchronized int replays() {
    return replays;
  }

  synchronized void expireAccess() {
    access = "";
  }

  synchronized void voidSession() {
    access = "";
    refresh = "";
  }

  @Override
  public void close() {
    refreshAnswer.complete(null);
    server.stop(0);
  }

  public static Map<String, String> query(URI uri) {
    Map<String, String> values = pairs(String.valueOf(uri.getRawQuery()), "&");
    values.replaceAll((_, value) -> URLDecoder.decode(value, UTF_8));
    return values;
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      String path = exchange.getRequestURI().getPath();
      JsonNode body = Json.parse(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
      String token = Json.text(body, "refresh_token") + cookie(exchange, "hermes_session_rt");
      String route = token.isEmpty() ? path : REFRESH;
      Response answer = faults.get(route);
      if (answer == null) {
        answer = token.isEmpty() ? answer(exchange, path, body) : rotate(exchange, path, token);
      }
      requests.add(route);
      if (!token.isEmpty()) {
        refreshAnswer.join();
      }
      byte[] bytes = answer.body().getBytes(UTF_8);
      exchange.sendResponseHeaders(answer.status(), bytes.length == 0 ? -1 : bytes.length);
      exchange.getResponseBody().write(bytes);
    }
  }

  private synchronized Response answer(HttpExchange exchange, String path, JsonNode body) {
    return switch (path) {
      case "/api/status" ->
          ok(
              "{'gateway_running':false,'auth_required':%b,'auth_flows':['cookie'%s]}"
                  .formatted(gated, nativeFlow ? ",'native_pkce'" : ""));
      case "/api/auth/providers" -> ok("{'providers':[{'name':'basic','supports_password':true}]}");
      case LOGIN ->
          Json.text(body, "provider").equals("basic")
                  && Json.text(body, "username").equals(USER)
                  && Json.text(body, "password").equals(password)
              ? cookies(exchange)
              : new Response(401, "{\"detail\":\"Invalid credentials\"}");
      case "/auth/native/authorize" -> authorize(exchange);
      case "/auth/native/token" ->
          Json.text(body, "code").equals("a/code")
                  && sha256(Json.text(body, "code_verifier")).equals(challenge)
              ? bearer()
              : new Response(400, "{\"detail\":\"Invalid or expired authorization code.\"}");
      default -> admits(exchange) ? ok("{'ticket':'ticket-%d'}".formatted(++issued)) : EXPIRED;
    };
  }

  private boolean admits(HttpExchange exchange) {
    return !access.isEmpty()
        && ((isBound(exchange) && cookie(exchange, "hermes_session_at").equals(access))
            || ("Bearer " + access).equals(exchange.getRequestHeaders().getFirst("Authorization")));
  }

  private boolean isBound(HttpExchange exchange) {
    return webappSuffix.isEmpty() || cookie(exchange, "hermes_webapp_signin").equals(webappBinding);
  }

  private synchronized Response rotate(HttpExchange exchange, String path, String token) {
    if (!path.equals("/auth/native/refresh") && !isBound(exchange)) {
      return new Response(401, "{\"error\":\"unauthenticated\",\"reason\":\"signed_out\"}");
    }
    if (!spent.add(token)) {
      replays++;
      voidSession();
    }
    if (!token.equals(refresh)) {
      return EXPIRED;
    }
    return path.equals("/auth/native/refresh") ? bearer() : cookies(exchange);
  }

  private Response authorize(HttpExchange exchange) {
    Map<String, String> asked = query(exchange.getRequestURI());
    if (!asked.get("code_challenge_method").equals("S256")
        || !asked.get("redirect_uri").startsWith("http://127.0.0.1:")) {
      return new Response(400, "");
    }
    challenge = asked.get("code_challenge");
    exchange
        .getResponseHeaders()
        .set("Location", asked.get("redirect_uri") + "?code=a%2Fcode&state=" + asked.get("state"));
    return new Response(302, "");
  }

  private Response bearer() {
    issue();
    return ok(
        "{'access_token':'%s','refresh_token':'%s','provider':'basic'}".formatted(access, refresh));
  }

  private Response cookies(HttpExchange exchange) {
    issue();
    // Python quotes a value that holds an equals sign.
    setCookie(exchange, "hermes_session_at", '"' + access + '"');
    setCookie(exchange, "hermes_session_rt", '"' + refresh + '"');
    if (!webappSuffix.isEmpty()) {
      setCookie(exchange, "hermes_webapp_signin", webappBinding);
    }
    return ok("{'ok':true}");
  }

  private void setCookie(HttpExchange exchange, String name, String value) {
    String cookie = cookiePrefix + name + webappSuffix + "=" + value + "; HttpOnly; Path=/";
    exchange.getResponseHeaders().add("Set-Cookie", cookie);
  }

  private void issue() {
    access = "access-" + ++issued + "=";
    refresh = "refresh-" + issued + "=";
  }

  private static Response ok(String json) {
    return new Response(200, json.replace('\'', '"'));
  }

  private String cookie(HttpExchange exchange, String name) {
    return pairs(String.valueOf(exchange.getRequestHeaders().getFirst("Cookie")), "; ")
        .getOrDefault(cookiePrefix + name + webappSuffix, "")
        .replace("\"", "");
  }

  private static Map<String, String> pairs(String text, String separator) {
    Map<String, String> values = new HashMap<>();
    for (String pair : text.split(separator, -1)) {
      String[] parts = pair.split("=", 2);
      values.put(parts[0], parts[parts.length - 1]);
    }
    return values;
  }

  private static String sha256(String verifier) {
    try {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(verifier.getBytes(UTF_8));
      return Base64.getUrlEncoder().withoutPadding().encodeToString(digest);
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError(e);
    }
  }
}
