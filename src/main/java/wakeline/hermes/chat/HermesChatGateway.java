package wakeline.hermes.chat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;
import wakeline.chat.model.ListedChat;
import wakeline.chat.model.TurnEvent;
import wakeline.chat.port.ChatGateway;
import wakeline.chat.port.RemoteChat;
import wakeline.hermes.chat.serve.ToolCallFinder;
import wakeline.hermes.rest.HermesRest;
import wakeline.hermes.wire.HermesJson;
import wakeline.link.CallResult;
import wakeline.link.JsonRpcGatewayClient;
import wakeline.link.PingAck;
import wakeline.loop.Loop;
import wakeline.net.ConnectFailureException;

/** Chat over a link to Hermes, in whichever dialect the present socket speaks. */
public final class HermesChatGateway implements ChatGateway {

  private final Loop loop;
  private final JsonRpcGatewayClient link;
  private final ToolCallFinder toolCallFinder;
  private final Consumer<String> fileDeleter;
  private final ChatProfile profile;
  private final CanonicalCapabilities capabilities;
  private final EventRouter router = new EventRouter();
  private final List<Listener> listeners = new ArrayList<>();
  private Dialect dialect = new Dialect.Old();
  private long socketCount;
  private boolean listsRequests;
  private boolean turnRunning;

  /** Creates the gateway before the link is started, for its own profile and with no REST. */
  public HermesChatGateway(Loop loop, JsonRpcGatewayClient link, ToolCallFinder toolCallFinder) {
    this(loop, link, toolCallFinder, _ -> {}, new ChatProfile.Own());
  }

  /**
   * Creates the gateway before the link is started.
   *
   * @param rest scoped to the same profile
   * @param background where REST calls may block
   * @param profile the Hermes profile that every chat is in; empty means the gateway's own
   */
  public HermesChatGateway(
      Loop loop, JsonRpcGatewayClient link, HermesRest rest, Executor background, String profile) {
    this(
        loop,
        link,
        ToolCallFinder.overRest(rest, background, loop),
        path -> background.execute(() -> deleteFile(rest, path)),
        profile.isEmpty()
            ? new ChatProfile.Own()
            : new ChatProfile.Named(profile, rest, background, loop));
  }

  private HermesChatGateway(
      Loop loop,
      JsonRpcGatewayClient link,
      ToolCallFinder toolCallFinder,
      Consumer<String> fileDeleter,
      ChatProfile profile) {
    this.fileDeleter = fileDeleter;
    this.profile = profile;
    this.loop = loop;
    this.link = link;
    this.toolCallFinder = toolCallFinder;
    this.capabilities = new CanonicalCapabilities(link);
    link.addListener(new SocketListener());
  }

  /** Reports each method that chats need and that the canonical listener turns down. */
  public void onRefusedCall(Consumer<String> listener) {
    capabilities.onRefusedCall(listener);
  }

  @Override
  public void setListener(Listener listener) {
    listeners.add(listener);
  }

  @Override
  public void list(Consumer<CallResult<List<ListedChat>>> callback) {
    dialect.list(this, result -> callback.accept(result.map(SnapshotParser::listing)));
  }

  @Override
  public RemoteChat chat(Consumer<TurnEvent> events) {
    return new DialectChat(this, events);
  }

  @Override
  public void ping(Consumer<Optional<PingAck>> callback) {
    link.ping(callback);
  }

  @Override
  public boolean isFresh(PingAck ack) {
    return link.isFresh(ack);
  }

  @Override
  public void setTurnRunning(boolean running) {
    if (running != turnRunning) {
      turnRunning = running;
      link.setTurnRunning(running);
    }
  }

  Loop loop() {
    return loop;
  }

  JsonRpcGatewayClient link() {
    return link;
  }

  CanonicalCapabilities capabilities() {
    return capabilities;
  }

  EventRouter router() {
    return router;
  }

  ChatProfile profile() {
    return profile;
  }

  /** How many sockets have been current, so that work done off the link can tell it has changed. */
  long socketCount() {
    return socketCount;
  }

  Dialect dialect() {
    return dialect;
  }

  ToolCallFinder toolCallFinder() {
    return toolCallFinder;
  }

  /** Deletes a file on the gateway's machine in the background, with one try. */
  void deleteFile(String path) {
    fileDeleter.accept(path);
  }

  private static void deleteFile(HermesRest rest, String path) {
    try {
      rest.send("DELETE", "/api/files", HermesJson.object().put("path", path));
    } catch (ConnectFailureException e) {
      LoggerFactory.getLogger(HermesChatGateway.class)
          .warn("An unsent attachment stays on the gateway: {}", e.getMessage());
    }
  }

  /** Whether snapshots list the open approvals, so that none need be guessed from open calls. */
  boolean listsRequests() {
    return listsRequests;
  }

  private final class SocketListener implements JsonRpcGatewayClient.Listener {
    @Override
    public void onConnected(JsonNode greeting) {
      dialect = Dialect.of(greeting);
      socketCount++;
      listsRequests = false;
      // First on the socket: without it, a current gateway withdraws every approval unseen.
      link.call(
          "client.capabilities",
          HermesJson.object().put("server_requests", true),
          result -> listsRequests = result instanceof CallResult.Ok);
      listeners.forEach(Listener::onConnected);
    }

    @Override
    public void onPush(JsonNode frame) {
      if (HermesJson.text(frame.path("params"), "type").equals("sessions.changed")) {
        listeners.forEach(Listener::onChatsChanged);
      } else {
        router.route(frame);
      }
    }

    @Override
    public void onDisconnected() {
      router.socketEnded();
      capabilities.socketEnded();
      listeners.forEach(Listener::onDisconnected);
    }
  }
}
