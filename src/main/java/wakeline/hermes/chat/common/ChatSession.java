package wakeline.hermes.chat.common;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.function.Consumer;
import wakeline.chat.model.ChatSettings;
import wakeline.chat.model.TurnEvent;
import wakeline.chat.port.RemoteChat.AttachResult;
import wakeline.chat.port.RemoteChat.Impossible;
import wakeline.chat.port.RemoteChat.Postponed;
import wakeline.hermes.wire.Dialect;
import wakeline.hermes.wire.ErrorCodes;
import wakeline.hermes.wire.HermesProtocol;
import wakeline.io.Json;
import wakeline.link.CallResult;
import wakeline.net.ConnectFailure;
import wakeline.net.SizeLimits;

/** One chat's subscription to the current socket. It serves the dialect that it was created in. */
public final class ChatSession implements SessionClient {
  private static final String TOO_LONG =
      "This Hermes sends more than 64 MiB to open this chat, so it can be read but not continued."
          + " Start a new chat, or update Hermes.";

  private final ChatSocket socket;
  private final boolean canonical;
  private final ServerRequests serverRequests;
  private final Consumer<TurnEvent> onRequest;
  private final Consumer<JsonNode> onEvent;
  private String id = "";
  private ChatSettings settings = ChatSettings.UNKNOWN;

  public ChatSession(ChatSocket socket, Consumer<TurnEvent> onRequest, Consumer<JsonNode> onEvent) {
    this.socket = socket;
    this.canonical = socket.dialect() == Dialect.CANONICAL;
    this.serverRequests = new ServerRequests(socket.link(), /* declines= */ !canonical);
    this.onRequest = onRequest;
    this.onEvent = onEvent;
  }

  /** Returns a callback for a call that opens a chat. It passes on a snapshot or a failure. */
  public static Consumer<CallResult<JsonNode>> expectSnapshot(
      Consumer<AttachResult> onFailure, Consumer<JsonNode> onSnapshot) {
    return result -> {
      if (result instanceof CallResult.Ok(JsonNode snapshot)
          && !Json.text(snapshot, "session_id").isEmpty()) {
        onSnapshot.accept(snapshot);
      } else {
        onFailure.accept(attachFailure(result));
      }
    };
  }

  private static AttachResult attachFailure(CallResult<JsonNode> result) {
    return switch (result) {
      case CallResult.Ok<?> _ -> new Postponed("The gateway's answer names no chat.");
      case CallResult.Failed<?> failed -> new Postponed(failed.message());
      case CallResult.Rejected<?> rejected -> {
        String reason = "The gateway cannot open this chat: " + rejected.message();
        yield rejected.code() == ErrorCodes.TOO_LARGE
            ? new Impossible(reason)
            : new Postponed(reason);
      }
      // Asking again would end the next socket too, and every other chat with it.
      case CallResult.MayHaveArrived(ConnectFailure failure)
          when failure.kind() == ConnectFailure.Kind.TOO_LARGE ->
          new Impossible(failure.equals(SizeLimits.TOO_LARGE) ? TOO_LONG : failure.message());
      // The link's own status shows the reason.
      case CallResult.MayHaveArrived<?> _, CallResult.NeverSent<?> _ -> new Postponed("");
    };
  }

  /** Returns the id of the last attach, or empty before the first. */
  public String id() {
    return id;
  }

  public ChatSocket socket() {
    return socket;
  }

  public ServerRequests serverRequests() {
    return serverRequests;
  }

  public ChatSettings settings() {
    return settings;
  }

  public void setSettings(ChatSettings next) {
    settings = next;
  }

  /**
   * Takes the settings that a chat's {@code info} names, and returns whether they have changed.
   * Until a chat has an agent, its info may name the default model and not the chosen one, and
   * names no effort.
   */
  public boolean readSettings(JsonNode info, boolean isNewSession) {
    ChatSettings before = settings;
    String model = Json.text(info, "model");
    if (!model.isEmpty() && (isNewSession || !info.path("lazy").booleanValue())) {
      settings =
          settings.withModel(model, Json.text(info, "provider").replaceFirst("^custom$", ""));
    }
    if (isNewSession || info.has("reasoning_effort")) {
      settings = settings.withEffort(Json.text(info, "reasoning_effort"));
    }
    if (!Json.text(info, "cwd").isEmpty()) {
      settings = settings.withFolder(Json.text(info, "cwd"));
    }
    return !settings.equals(before);
  }

  public boolean isAttached() {
    return socket.router().isAttached(this);
  }

  /** Subscribes, and delivers the replayed events and then those that came during the attach. */
  public void attach(String sessionId, Iterable<JsonNode> replayed) {
    id = sessionId;
    List<JsonNode> early = socket.router().attach(this);
    replayed.forEach(onEvent);
    early.forEach(this::receive);
  }

  public void detach() {
    socket.router().detach(this);
  }

  /** The canonical listener wants the profile on every call. */
  @Override
  public ObjectNode params() {
    return canonical ? socket.withProfile(HermesProtocol.session(id)) : HermesProtocol.session(id);
  }

  @Override
  public void call(String method, JsonNode params, Consumer<CallResult<JsonNode>> callback) {
    if (isAttached()) {
      socket.call(method, params, callback);
    } else {
      socket.deferred(callback).accept(new CallResult.NeverSent<>());
    }
  }

  void receive(JsonNode frame) {
    if (frame.has("id")) {
      serverRequests.receive(frame).map(TurnEvent.Asked::new).ifPresent(onRequest);
    } else {
      onEvent.accept(frame.path("params"));
    }
  }
}
