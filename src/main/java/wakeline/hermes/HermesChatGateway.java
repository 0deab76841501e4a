package wakeline.hermes;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;
import wakeline.chat.ChatGateway;
import wakeline.chat.ListedChat;
import wakeline.chat.RemoteChat;
import wakeline.chat.TurnEvent;
import wakeline.link.CallResult;
import wakeline.link.JsonRpcGatewayClient;
import wakeline.link.PingAck;
import wakeline.loop.Loop;
import wakeline.net.ConnectFailureException;

/** Chat over a link to Hermes, in whichever dialect the present socket speaks. */
public final class HermesChatGateway implements ChatGateway {

  private final Loop loop;
  private final JsonRpcGatewayClient link;
  private final OpenCalls openCalls;
  private final Consumer<String> fileDeleter;
  private final Profile profile;
  private final CanonicalRuntime runtime;
  private final EventRouter router = new EventRouter();
  private final List<Listener> listeners = new ArrayList<>();
  private Dialect dialect = new Dialect.Old();
  private long sockets;
  private boolean listsRequests;
  private boolean turnRunning;

  /** Creates the gateway before the link is started, for its own profile and with no REST. */
  public HermesChatGateway(Loop loop, JsonRpcGatewayClient link, OpenCalls openCalls) {
    this(loop, link, openCalls, _ -> {}, new Profile.Own());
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
        OpenCalls.overRest(rest, background, loop),
        path -> background.execute(() -> deleteFile(rest, path)),
        profile.isEmpty() ? new Profile.Own() : new Profile.Named(profile, rest, background, loop));
  }

  private HermesChatGateway(
      Loop loop,
      JsonRpcGatewayClient link,
      OpenCalls openCalls,
      Consumer<String> fileDeleter,
      Profile profile) {
    this.fileDeleter = fileDeleter;
    this.profile = profile;
    this.loop = loop;
    this.link = link;
    this.openCalls = openCalls;
    this.runtime = new CanonicalRuntime(link);
    link.addListener(new Socket());
  }

  /** Reports each method that chats need and that the canonical listener turns down. */
  public void onRefusedCall(Consumer<String> listener) {
    runtime.onRefusedCall(listener);
  }

  @Override
  public void listen(Listener listener) {
    listeners.add(listener);
  }

  @Override
  public void list(Consumer<CallResult<List<ListedChat>>> done) {
    dialect.list(this, outcome -> done.accept(outcome.map(Snapshots::listing)));
  }

  @Override
  public RemoteChat chat(Consumer<TurnEvent> events) {
    return new DialectChat(this, events);
  }

  @Override
  public void prove(Consumer<Optional<PingAck>> done) {
    link.ping(done);
  }

  @Override
  public boolean stillHolds(PingAck ack) {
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

  CanonicalRuntime runtime() {
    return runtime;
  }

  EventRouter router() {
    return router;
  }

  Profile profile() {
    return profile;
  }

  /** How many sockets have been current, so that work done off the link can tell it has changed. */
  long sockets() {
    return sockets;
  }

  Dialect dialect() {
    return dialect;
  }

  OpenCalls openCalls() {
    return openCalls;
  }

  /** Deletes a file on the gateway's machine in the background, with one try. */
  void deleteFile(String path) {
    fileDeleter.accept(path);
  }

  private static void deleteFile(HermesRest rest, String path) {
    try {
      rest.send("DELETE", "/api/files", Json.object().put("path", path));
    } catch (ConnectFailureException e) {
      LoggerFactory.getLogger(HermesChatGateway.class)
          .warn("An unsent attachment stays on the gateway: {}", e.getMessage());
    }
  }

  /** Whether snapshots list the open approvals, so that none need be guessed from open calls. */
  boolean listsRequests() {
    return listsRequests;
  }

  private final class Socket implements JsonRpcGatewayClient.Listener {
    @Override
    public void onConnected(JsonNode greeting) {
      dialect = Dialect.of(greeting);
      sockets++;
      listsRequests = false;
      // First on the socket: without it, a current gateway withdraws every approval unseen.
      link.call(
          "client.capabilities",
          Json.object().put("server_requests", true),
          outcome -> listsRequests = outcome instanceof CallResult.Ok);
      listeners.forEach(Listener::linked);
    }

    @Override
    public void onPush(JsonNode frame) {
      if (Json.text(frame.path("params"), "type").equals("sessions.changed")) {
        listeners.forEach(Listener::chatsChanged);
      } else {
        router.route(frame);
      }
    }

    @Override
    public void onDisconnected() {
      router.socketEnded();
      runtime.socketEnded();
      listeners.forEach(Listener::unlinked);
    }
  }
}
