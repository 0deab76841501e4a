package wakeline.hermes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a gated gateway gave at sign-in, as the keychain holds it. A token is empty if it is known
 * to be void, or was never issued.
 *
 * @param account present if the tokens are a password login's cookies, and not bearer tokens
 */
record Grant(String provider, String access, String refresh, @Nullable Account account) {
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
    return Optional.of(
        new Grant(
            Json.text(json, "provider"),
            Json.text(json, "access"),
            Json.text(json, "refresh"),
            account));
  }

  String encode() {
    ObjectNode json = Json.object().put("version", VERSION).put("provider", provider);
    json.put("access", access).put("refresh", refresh);
    if (account != null) {
      json.put("user", account.user()).put("password", account.password());
      json.put("lastTried", account.lastTried().toEpochMilli());
    }
    return json.toString();
  }

  /** A provider that does not rotate its refresh token sends none, and the old one stays good. */
  Grant with(String newAccess, String newRefresh) {
    return new Grant(provider, newAccess, newRefresh.isEmpty() ? refresh : newRefresh, account);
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
        : SessionCookie.ACCESS.header(access, provider);
  }

  /** As a server would echo them, which is without a cookie's quotes. */
  List<String> secrets() {
    return Stream.of(
            access.replace("\"", ""),
            refresh.replace("\"", ""),
            account == null ? "" : account.password())
        .filter(secret -> !secret.isEmpty())
        .toList();
  }

  @Override
  public String toString() {
    return "Grant[hidden]";
  }
}
