package wakeline.hermes.chat.common;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.function.Consumer;
import wakeline.hermes.wire.Dialect;
import wakeline.io.Json;
import wakeline.link.CallResult;
import wakeline.link.JsonRpcGatewayClient;
import wakeline.loop.Loop;

/** The link's current socket, as all chats of a connection share it. */
public final class ChatSocket {
  private final Loop loop;
  private final JsonRpcGatewayClient link;
  private final String profile;
  private final EventRouter router = new EventRouter();
  private final SnapshotCalls snapshotCalls;
  private Dialect dialect = Dialect.OLD;
  private String replayEpoch = "";
  private long number;
  private boolean listsRequests;
  private volatile boolean showsMedia;

  /** An empty profile means the one that the gateway was started in. */
  public ChatSocket(Loop loop, JsonRpcGatewayClient link, String profile) {
    this.loop = loop;
    this.link = link;
    this.profile = profile;
    this.snapshotCalls = new SnapshotCalls(link);
  }

  public void onConnected(JsonNode greeting) {
    dialect = Dialect.of(greeting);
    replayEpoch = Json.text(greeting, "replay_epoch");
    number++;
    listsRequests = false;
    // This call must come first, or a current gateway withdraws every approval without showing it.
    call(
        "client.capabilities",
        Json.object().put("server_requests", true),
        result -> listsRequests = result instanceof CallResult.Ok);
  }

  public Loop loop() {
    return loop;
  }

  public JsonRpcGatewayClient link() {
    return link;
  }

  public EventRouter router() {
    return router;
  }

  public Dialect dialect() {
    return dialect;
  }

  /** Returns the id of the process that numbers the events, or empty if they cannot be replayed. */
  public String replayEpoch() {
    return replayEpoch;
  }

  /** Counts the sockets, so that work done in the background can notice a reconnect. */
  public long number() {
    return number;
  }

  /** Returns whether snapshots list the open approvals, so that none has to be guessed. */
  public boolean listsRequests() {
    return listsRequests;
  }

  public void setShowsMedia() {
    showsMedia = true;
  }

  /**
   * Returns whether the user can see pictures and files. A chat's {@code source} tells the model
   * so.
   */
  public boolean showsMedia() {
    return showsMedia;
  }

  public boolean hasNamedProfile() {
    return !profile.isEmpty();
  }

  /** Adds the profile to the parameters of a call that takes one. */
  public ObjectNode withProfile(ObjectNode params) {
    return hasNamedProfile() ? params.put("profile", profile) : params;
  }

  public void call(String method, JsonNode params, Consumer<CallResult<JsonNode>> callback) {
    if (SnapshotCalls.METHODS.contains(method)) {
      snapshotCalls.call(method, params, callback);
    } else {
      link.call(method, params, callback);
    }
  }

  /**
   * Defers a callback to a later task, because the chat ports promise that callbacks never nest.
   */
  public <T> Consumer<T> deferred(Consumer<T> callback) {
    return value -> loop.execute(() -> callback.accept(value));
  }
}
