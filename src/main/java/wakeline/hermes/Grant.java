package wakeline.hermes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wakeline.hermes.SessionCookie.Webapp;

/**
 * What a gated gateway gave at sign-in, as the keychain holds it. A token is empty if it is known
 * to be void, or was never issued.
 *
 * @param account present if the tokens are a password login's cookies, and not bearer tokens
 * @param verdicts by {@link Gate#id}: true where it was issued or accepted, and false where a
 *     password was refused before any address had accepted it
 */
record Grant(
    String provider,
    String access,
    String refresh,
    Webapp webapp,
    @Nullable Account account,
    Map<String, Boolean> verdicts) {
  private static final int VERSION = 1;

  /**
   * What a password login needs.
   *
   * @param lastTried when any process last sent the password without being asked to
   */
  record Account(String user, String password, Instant lastTried) {
    @Override
    public String toString() {
      return "Account[hidden]";
    }
  }

  /** A password that no gateway has seen. */
  static Grant untried(Account account) {
    return new Grant("", "", "", Webapp.NONE, account, Map.of());
  }

  /** Empty for anything but this version's format. */
  static Optional<Grant> decode(String stored) {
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
    Map<String, Boolean> verdicts = new HashMap<>();
    json.path("verdicts")
        .properties()
        .forEach(it -> verdicts.put(it.getKey(), it.getValue().asBoolean()));
    return Optional.of(
        new Grant(
            Json.text(json, "provider"),
            Json.text(json, "access"),
            Json.text(json, "refresh"),
            new Webapp(Json.text(json, "cookieSuffix"), Json.text(json, "webappBinding")),
            account,
            Map.copyOf(verdicts)));
  }

  String encode() {
    ObjectNode json = Json.object().put("version", VERSION).put("provider", provider);
    json.put("access", access).put("refresh", refresh);
    if (!webapp.equals(Webapp.NONE)) {
      json.put("cookieSuffix", webapp.suffix()).put("webappBinding", webapp.binding());
    }
    ObjectNode byGate = json.putObject("verdicts");
    verdicts.forEach(byGate::put);
    if (account != null) {
      json.put("user", account.user()).put("password", account.password());
      json.put("lastTried", account.lastTried().toEpochMilli());
    }
    return json.toString();
  }

  /** A provider that does not rotate its refresh token sends none, and the old one stays good. */
  Grant with(String newAccess, String newRefresh) {
    return new Grant(
        provider,
        newAccess,
        newRefresh.isEmpty() ? refresh : newRefresh,
        webapp,
        account,
        verdicts);
  }

  /** What is left of a password login once its session is over. */
  Grant withOnly(Account kept) {
    return new Grant(provider, "", "", Webapp.NONE, kept, verdicts);
  }

  Grant withVerdict(Gate gate, boolean accepted) {
    Map<String, Boolean> all = new HashMap<>(verdicts);
    all.put(gate.id(), accepted);
    return new Grant(provider, access, refresh, webapp, account, Map.copyOf(all));
  }

  boolean acceptedBy(Gate gate) {
    return verdicts.getOrDefault(gate.id(), false);
  }

  boolean refusedBy(Gate gate) {
    return !verdicts.getOrDefault(gate.id(), true);
  }

  boolean acceptedAnywhere() {
    return verdicts.containsValue(true);
  }

  /**
   * The headers of an ordinary request. The refresh cookie stays out of them: Hermes would rotate
   * it on whichever requests found the access cookie expired, several at once.
   */
  Map<String, String> headers() {
    if (access.isEmpty()) {
      return Map.of();
    }
    return account == null
        ? Map.of("Authorization", "Bearer " + access)
        : SessionCookie.ACCESS.header(access, provider, webapp);
  }

  /** As a server would echo them, which is without a cookie's quotes. */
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
    return "Grant[hidden]";
  }
}
