package wakeline.hermes.wire;

import com.fasterxml.jackson.databind.JsonNode;
import wakeline.io.Json;

/**
 * A generation of Hermes's chat protocol. It is chosen from each greeting, by features and never by
 * version, because an upgrade can change it under the same address.
 */
public enum Dialect {
  /** Hermes 0.18 and 0.19 speak it. */
  OLD,
  /** {@code hermes serve} speaks it from 0.20 on. */
  STANDALONE,
  /** The listener inside {@code hermes gateway} speaks it. */
  CANONICAL;

  public static Dialect of(JsonNode greeting) {
    if (greeting.path("session_authority").booleanValue()) {
      return CANONICAL;
    }
    boolean hasEpoch = !Json.text(greeting, "replay_epoch").isEmpty();
    return hasEpoch || greeting.path("heartbeat").booleanValue() ? STANDALONE : OLD;
  }
}
