package wakeline.hermes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Optional;

/**
 * How one generation of Hermes differs in chat. It is chosen anew from each greeting, by features
 * and never by version, since an upgrade can change it under the same address.
 */
sealed interface Dialect {

  static Dialect of(JsonNode greeting) {
    if (greeting.path("session_authority").booleanValue()) {
      return new Canonical();
    }
    String epoch = Json.text(greeting, "replay_epoch");
    return epoch.isEmpty() && !greeting.path("heartbeat").booleanValue()
        ? new Old()
        : new Standalone(epoch);
  }

  /** Current gateways refuse a parameter that they do not know, so none is sent on speculation. */
  default ObjectNode prompt(String liveId, String text) {
    return Json.session(liveId).put("text", text);
  }

  /** Names the process whose event numbers can be replayed, if they can. */
  default Optional<String> replayEpoch() {
    return Optional.empty();
  }

  /** Whether every attached socket gets a chat's events, and not just the last to attach. */
  default boolean sharesEvents() {
    return false;
  }

  /** Why Wakeline cannot chat in this dialect, if it cannot. */
  default Optional<String> obstacle() {
    return Optional.empty();
  }

  /** Hermes 0.18 and 0.19. */
  record Old() implements Dialect {}

  /** {@code hermes serve} from 0.20 on. */
  record Standalone(String epoch) implements Dialect {
    @Override
    public ObjectNode prompt(String liveId, String text) {
      // Should another client's turn have just begun, wait behind it instead of interrupting it.
      return Dialect.super.prompt(liveId, text).put("queued", true);
    }

    @Override
    public Optional<String> replayEpoch() {
      return Optional.of(epoch).filter(it -> !it.isEmpty());
    }

    @Override
    public boolean sharesEvents() {
      return true;
    }
  }

  /** The listener inside {@code hermes gateway}, whose methods differ throughout. */
  record Canonical() implements Dialect {
    @Override
    public Optional<String> obstacle() {
      return Optional.of(
          "Wakeline cannot chat with the listener inside “hermes gateway”. Connect to “hermes serve”.");
    }
  }
}
