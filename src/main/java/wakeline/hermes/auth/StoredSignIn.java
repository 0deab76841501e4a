package wakeline.hermes.auth;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wakeline.hermes.auth.SessionCookie.Webapp;
import wakeline.io.Json;

/**
 * Holds the result of a sign-in, as the keychain stores it. A token is empty if it is known to be
 * void, or was never issued.
 *
 * @param account present if the tokens are a password login's cookies, and not bearer tokens
 * @param acceptance by {@link AuthApi#id}: true where it was issued or accepted, and false where a
 *     password was refused before any address had accepted it
 */
record StoredSignIn(
    String provider,
    String access,
    String refresh,
    Webapp webapp,
    @Nullable Account account,
    Map<String, Boolean> acceptance) {
  private static final int VERSION = 1;

  /**
   * Holds what a password login needs.
   *
   * @param lastTried when any process last sent the password without being asked to
   */
  record Account(String user, String password, Instant lastTried) {
    @Override
    public String toString() {
      return "Account[hidden]";
    }
  }

  /** Returns a sign-in whose password no gateway has seen. */
  static StoredSignIn untried(Account account) {
    return new StoredSignIn("", "", "", Webapp.NONE, account, Map.of());
  }

  /** Returns nothing for anything but this version's format. */
  static Optional<StoredSignIn> decode(String stored) {
    JsonNode json = Json.parse(stored);
    if (json.path("version").asInt() != VERSION) {
      return Optional.empty();
    }
    Account account =
        json.has("password")
            ? new Account(
                Json.text(json, "user"),
                Json.text(json, "password"),
                Instant.ofEpochMilli(json.path("lastTried").asLong()))
            : null;
    Map<String, Boolean> acceptance = new HashMap<>();
    json.path("verdicts")
        .properties()
        .forEach(it -> acceptance.put(it.getKey(), it.getValue().asBoolean()));
    return Optional.of(
        new StoredSignIn(
            Json.text(json, "provider"),
            Json.text(json, "access"),
            Json.text(json, "refresh"),
            new Webapp(Json.text(json, "cookieSuffix"), Json.text(json, "webappBinding")),
            account,
            Map.copyOf(acceptance)));
  }

  String encode() {
    ObjectNode json = Json.object().put("version", VERSION).put("provider", provider);
    json.put("access", access).put("refresh", refresh);
    if (!webapp.equals(Webapp.NONE)) {
      json.put("cookieSuffix", webapp.suffix()).put("webappBinding", webapp.binding());
    }
    ObjectNode byEndpoint = json.putObject("verdicts");
    acceptance.forEach(byEndpoint::put);
    if (account != null) {
      json.put("user", account.user()).put("password", account.password());
      json.put("lastTried", account.lastTried().toEpochMilli());
    }
    return json.toString();
  }

  /** A provider that does not rotate its refresh token sends none, and the old one stays good. */
  StoredSignIn withTokens(String newAccess, String newRefresh) {
    return new StoredSignIn(
        provider,
        newAccess,
        newRefresh.isEmpty() ? refresh : newRefresh,
        webapp,
        account,
        acceptance);
  }

  /** Drops the tokens of a password login whose session is over. */
  StoredSignIn withOnly(Account kept) {
    return new StoredSignIn(provider, "", "", Webapp.NONE, kept, acceptance);
  }

  StoredSignIn withAcceptance(AuthApi authApi, boolean accepted) {
    Map<String, Boolean> all = new HashMap<>(acceptance);
    all.put(authApi.id(), accepted);
    return new StoredSignIn(provider, access, refresh, webapp, account, Map.copyOf(all));
  }

  boolean acceptedBy(AuthApi authApi) {
    return acceptance.getOrDefault(authApi.id(), false);
  }

  boolean refusedBy(AuthApi authApi) {
    return !acceptance.getOrDefault(authApi.id(), true);
  }

  boolean acceptedAnywhere() {
    return acceptance.containsValue(true);
  }

  /**
   * Returns the headers of an ordinary request. They omit the refresh cookie, which Hermes would
   * rotate on every concurrent request that found the access cookie expired.
   */
  Map<String, String> headers() {
    if (access.isEmpty()) {
      return Map.of();
    }
    return account == null
        ? Map.of("Authorization", "Bearer " + access)
        : SessionCookie.ACCESS.header(access, provider, webapp);
  }

  /** Returns the secrets as a server would echo them, without a cookie's quotes. */
  List<String> secrets() {
    return Stream.of(
            access.replace("\"", ""),
            refresh.replace("\"", ""),
            webapp.binding(),
            account == null ? "" : account.password())
        .filter(secret -> !secret.isEmpty())
        .toList();
  }

  @Override
  public String toString() {
    return "StoredSignIn[hidden]";
  }
}
