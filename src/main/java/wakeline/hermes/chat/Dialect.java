package wakeline.hermes.chat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Optional;
import java.util.function.Consumer;
import wakeline.chat.model.TurnEvent;
import wakeline.chat.port.RemoteChat;
import wakeline.hermes.wire.HermesJson;
import wakeline.link.CallResult;

/**
 * How one generation of Hermes differs in chat. It is chosen anew from each greeting, by features
 * and never by version, since an upgrade can change it under the same address.
 */
public sealed interface Dialect {
  int MAX_LISTED_CHATS = 200;

  static Dialect of(JsonNode greeting) {
    if (greeting.path("session_authority").booleanValue()) {
      return new Canonical();
    }
    String epoch = HermesJson.text(greeting, "replay_epoch");
    return epoch.isEmpty() && !greeting.path("heartbeat").booleanValue()
        ? new Old()
        : new Standalone(epoch);
  }

  /** Current gateways refuse a parameter that they do not know, so none is sent on speculation. */
  default ObjectNode prompt(String liveId, String text) {
    return HermesJson.session(liveId).put("text", text);
  }

  /** Names the process whose event numbers can be replayed, if they can. */
  default Optional<String> replayEpoch() {
    return Optional.empty();
  }

  /** Whether every attached socket gets a chat's events, and not just the last to attach. */
  default boolean sharesEvents() {
    return false;
  }

  default RemoteChat chat(HermesChatGateway gateway, Consumer<TurnEvent> events) {
    return new ServeChat(gateway, events);
  }

  /** Fetches an object that has the chats under {@code sessions}. */
  default void list(HermesChatGateway gateway, Consumer<CallResult<JsonNode>> callback) {
    switch (gateway.profile()) {
      case ChatProfile.Own _ ->
          gateway
              .link()
              .call("session.list", HermesJson.object().put("limit", MAX_LISTED_CHATS), callback);
      case ChatProfile.Named named -> named.list(callback);
    }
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
    public RemoteChat chat(HermesChatGateway gateway, Consumer<TurnEvent> events) {
      return new CanonicalChat(gateway, events);
    }

    /** The stored scope leaves out the chats that are live, so it takes both. */
    @Override
    public void list(HermesChatGateway gateway, Consumer<CallResult<JsonNode>> callback) {
      ObjectNode params =
          gateway.profile().scope(HermesJson.object().put("limit", MAX_LISTED_CHATS));
      gateway
          .capabilities()
          .callRequired(
              "session.list",
              params,
              result -> {
                if (result instanceof CallResult.Ok(JsonNode live)) {
                  gateway
                      .capabilities()
                      .callRequired(
                          "session.list",
                          params.deepCopy().put("scope", "stored"),
                          stored ->
                              callback.accept(
                                  stored.map(
                                      it -> CanonicalSnapshotParser.mergeListings(live, it))));
                } else {
                  callback.accept(result);
                }
              });
    }
  }
}
