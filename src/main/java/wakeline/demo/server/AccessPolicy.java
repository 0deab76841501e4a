package wakeline.demo.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.util.Set;
import java.util.regex.Pattern;
import wakeline.demo.wire.HttpRequestHead;
import wakeline.demo.wire.RefusalException;

/** Applies Hermes's rules for a loopback address: the token, and the Host and Origin checks. */
public final class AccessPolicy {
  private static final Set<String> PUBLIC = Set.of("/api/status", "/api/config/defaults");
  private static final Pattern LOOPBACK =
      Pattern.compile("(?i)(https?://)?(127\\.0\\.0\\.1|localhost|\\[::1])(:\\d+)?");

  private final byte[] token;

  public AccessPolicy(String token) {
    this.token = token.getBytes(UTF_8);
  }

  boolean admitsSocket(HttpRequestHead request) {
    String origin = request.header("origin");
    return request.path().equals("/api/ws")
        && isToken(request.param("token"))
        && isLoopback(request.header("host"))
        && (!origin.startsWith("http") || isLoopback(origin));
  }

  /** Throws a {@link RefusalException} if a REST request is not allowed. */
  void check(HttpRequestHead request) {
    if (!isLoopback(request.header("host"))) {
      throw new RefusalException(400, "Invalid Host header.");
    }
    String bearer = request.header("authorization");
    if (request.path().startsWith("/api/")
        && !PUBLIC.contains(request.path())
        && !isToken(request.header("x-hermes-session-token"))
        && !(bearer.startsWith("Bearer ") && isToken(bearer.substring("Bearer ".length())))) {
      throw new RefusalException(401, "Unauthorized");
    }
  }

  private boolean isToken(String offered) {
    return MessageDigest.isEqual(token, offered.getBytes(UTF_8));
  }

  private static boolean isLoopback(String host) {
    return LOOPBACK.matcher(host).matches();
  }
}
