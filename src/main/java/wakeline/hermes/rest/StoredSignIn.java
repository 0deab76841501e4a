package wakeline.hermes.rest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wakeline.hermes.rest.SessionCookie.Webapp;
import wakeline.io.Json;

/**
 * What a gated gateway gave at sign-in, as the keychain holds it. A token is empty if it is known
 * to be void, or was never issued.
 *
 * @param account present if the tokens are a password login's cookies, and not bearer tokens
 * @param acceptance by {@link AuthApi#id}: true where it was issued or accepted, and false where a
 *     password was refused before any address had accepted it
 */
public record StoredSignIn(
    String provider,
    String access,
    String refresh,
    Webapp webapp,
    @Nullable Account account,
    Map<String, Boolean> acceptance) {
  private static final int VERSION = 1;

  /**
   * What a password login needs.
   *
   * @param lastTried when any process last sent the password without being asked to
   */
  public record Account(String user, String password, Instant lastTried) {
    @Override
    public String toString() {
      return "Account[hidden]";
    }
  }

  /** A password that no gateway has seen. */
  public static StoredSignIn untried(Account account) {
    return new StoredSignIn("", "", "", Webapp.NONE, account, Map.of());
  }

  /** Empty for anything but this version's format. */
  public static Optional<StoredSignIn> decode(String stored) {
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

  public String encode() {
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
  public StoredSignIn withTokens(String newAccess, String newRefresh) {
    return new StoredSignIn(
        provider,
        newAccess,
        newRefresh.isEmpty() ? refresh : newRefresh,
        webapp,
        account,
        acceptance);
  }

  /** What is left of a password login once its session is over. */
  public StoredSignIn withOnly(Account kept) {
    return new StoredSignIn(provider, "", "", Webapp.NONE, kept, acceptance);
  }

  public StoredSignIn withAcceptance(AuthApi authApi, boolean accepted) {
    Map<String, Boolean> all = new HashMap<>(acceptance);
    all.put(authApi.id(), accepted);
    return new StoredSignIn(provider, access, refresh, webapp, account, Map.copyOf(all));
  }

  public boolean acceptedBy(AuthApi authApi) {
    return acceptance.getOrDefault(authApi.id(), false);
  }

  public boolean refusedBy(AuthApi authApi) {
    return !acceptance.getOrDefault(authApi.id(), true);
  }

  public boolean acceptedAnywhere() {
    return acceptance.containsValue(true);
  }

  /**
   * The headers of an ordinary request. The refresh cookie stays out of them: Hermes would rotate
   * it on whichever requests found the access cookie expired, several at once.
   */
  public Map<String, String> headers() {
    if (access.isEmpty()) {
      return Map.of();
    }
    return account == null
        ? Map.of("Authorization", "Bearer " + access)
        : SessionCookie.ACCESS.header(access, provider, webapp);
  }

  /** As a server would echo them, which is without a cookie's quotes. */
  public List<String> secrets() {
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
    return "Grant[hidden]";
  }
}
