package wakeline.hermes.chat;

import static wakeline.loop.Durations.reached;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wakeline.chat.model.Attachment;
import wakeline.chat.model.ChatIds;
import wakeline.chat.model.LostCall;
import wakeline.chat.model.Request;
import wakeline.chat.model.TurnEvent;
import wakeline.chat.port.ChatCommands;
import wakeline.chat.port.RemoteChat;
import wakeline.chat.port.Uploads;
import wakeline.hermes.chat.serve.ToolCallFinder;
import wakeline.hermes.wire.ErrorCodes;
import wakeline.hermes.wire.ErrorReasons;
import wakeline.hermes.wire.HermesJson;
import wakeline.link.CallResult;
import wakeline.link.JsonRpcGatewayClient;
import wakeline.net.ConnectFailure;

/**
 * One chat on {@code hermes serve}: its subscription, its catch-up after a gap, and the calls made
 * on it.
 */
final class ServeChat implements RemoteChat, SessionClient {
  /** How long Hermes itself waits for the agent that is to rerun a cut-off turn. */
  private static final Duration RERUN_WITHIN = Duration.ofMinutes(2);

  private final HermesChatGateway gateway;
  private final JsonRpcGatewayClient link;
  private final Consumer<TurnEvent> events;
  private final Consumer<JsonNode> reader = this::receive;
  private final EventCursor cursor = new EventCursor();
  private final EventRequestTracker eventRequests;
  private final ServerRequests serverRequests;
  private final SessionCloser closer;
  private final UnconfirmedApproval unconfirmed;
  private final MissedToolResults missedResults;
  private final Map<String, String> uploadedPaths = new HashMap<>();
  private String liveId = "";
  private String storedId = "";
  private String model = "";
  private Duration rerunBy = Duration.ZERO;

  /** While an attach is under way, the text that has come since it began. */
  private @Nullable List<String> earlyDeltas;

  ServeChat(HermesChatGateway gateway, Consumer<TurnEvent> events) {
    this.gateway = gateway;
    this.link = gateway.link();
    this.events = events;
    this.eventRequests = new EventRequestTracker(this::findOpenCalls, this::deliver);
    this.closer = new SessionCloser(link, this::sessionClosed);
    this.unconfirmed = new UnconfirmedApproval(gateway, this::deliver, closer);
    this.missedResults = new MissedToolResults(gateway);
    this.serverRequests = new ServerRequests(link, /* declines= */ true);
  }

  @Override
  public void attach(String chatId, ChatIds ids, Consumer<AttachResult> callback) {
    if (gateway.profile() instanceof ChatProfile.Named profile && !isAttached()) {
      long socket = gateway.socketCount();
      profile.check(
          obstacle -> {
            if (obstacle.isEmpty() && socket == gateway.socketCount()) {
              find(ids, callback);
            } else {
              callback.accept(obstacle.orElse(new Postponed("")));
            }
          });
    } else {
      find(ids, callback);
    }
  }

  private void find(ChatIds ids, Consumer<AttachResult> caller) {
    gateway.router().beginAttach();
    earlyDeltas = new ArrayList<>();
    Consumer<AttachResult> callback =
        attachment -> {
          gateway.router().endAttach();
          earlyDeltas = null;
          caller.accept(attachment);
        };
    var finder =
        new SessionFinder(
            link, gateway.profile(), ids, snapshot -> onFound(ids, snapshot, callback), callback);
    if (!ids.exists()) {
      finder.create();
    } else if (isAttached()) {
      finder.byLiveId(
          () -> {
            gateway.router().detach(reader);
            finder.byStoredId();
          });
    } else {
      finder.byStoredId();
    }
  }

  private void onFound(ChatIds asked, JsonNode snapshot, Consumer<AttachResult> callback) {
    ChatIds ids = SnapshotParser.ids(snapshot, asked);
    storedId = ids.stored();
    updateModel(snapshot.path("info"), !ids.live().equals(liveId));
    if (snapshot.path("auto_continue").isObject()) {
      rerunBy = gateway.loop().elapsed().plus(RERUN_WITHIN);
    }
    OptionalLong from = cursor.replayFrom(gateway.dialect().replayEpoch(), ids.live());
    if (isAttached() && ids.live().equals(liveId)) {
      if (!receivesAllEvents() && snapshot.path("running").booleanValue()) {
        eventRequests.recheck();
      }
      finishAttach(snapshot, ids, callback);
    } else if (from.isEmpty()) {
      attachWithoutReplay(snapshot, ids, !asked.exists(), callback);
    } else {
      link.call(
          "session.events.since",
          HermesJson.session(ids.live()).put("last_seen", from.getAsLong()),
          result -> {
            switch (result) {
              case CallResult.Ok(JsonNode replay) when isComplete(replay, from.getAsLong()) ->
                  attachWithReplay(snapshot, ids, replay, callback);
              case CallResult.Ok<?> _, CallResult.Rejected<?> _, CallResult.Failed<?> _ ->
                  attachWithoutReplay(snapshot, ids, false, callback);
              case CallResult.MayHaveArrived(ConnectFailure failure)
                  when failure.kind() == ConnectFailure.Kind.TOO_LARGE -> {
                // The same replay would end the next socket too, so that one goes without.
                cursor.reset(gateway.dialect().replayEpoch(), ids.live(), false);
                callback.accept(new Postponed(""));
              }
              case CallResult.NeverSent<?> _, CallResult.MayHaveArrived<?> _ ->
                  callback.accept(new Postponed(""));
            }
          });
    }
  }

  /** A buffer that was evicted whole answers with no events and no sign of truncation. */
  private static boolean isComplete(JsonNode replay, long from) {
    return !replay.path("truncated").booleanValue() && replay.path("latest_seq").asLong() >= from;
  }

  private void attachWithReplay(
      JsonNode snapshot, ChatIds ids, JsonNode replay, Consumer<AttachResult> callback) {
    List<JsonNode> early = gateway.router().attach(reader, ids.live());
    replay.path("events").forEach(this::receiveEvent);
    early.forEach(this::receive);
    finishAttach(snapshot, ids, callback);
  }

  /** With no replay, the snapshot is all that there is of the time before this socket. */
  private void attachWithoutReplay(
      JsonNode snapshot, ChatIds ids, boolean created, Consumer<AttachResult> callback) {
    liveId = ids.live();
    cursor.reset(gateway.dialect().replayEpoch(), liveId, created);
    missedResults.eventsLost();
    deliver(new TurnEvent.Gap());
    if (snapshot.path("running").booleanValue() && !gateway.listsRequests()) {
      eventRequests.recover();
    }
    gateway.router().attach(reader, liveId).forEach(this::receive);
    finishAttach(snapshot, ids, callback);
  }

  private void finishAttach(JsonNode snapshot, ChatIds ids, Consumer<AttachResult> callback) {
    missedResults.addTo(
        snapshot,
        storedId,
        () -> {
          callback.accept(read(snapshot, ids));
          if (isAttached()) {
            boolean running = snapshot.path("running").booleanValue();
            unconfirmed.review(liveId, storedId, running);
            closer.review(liveId, running);
          }
        });
  }

  private void findOpenCalls(Consumer<Optional<List<ToolCallFinder.OpenCall>>> callback) {
    gateway
        .toolCallFinder()
        .find(storedId, onFound -> callback.accept(onFound.map(ToolCallFinder.TurnCalls::open)));
  }

  private void sessionClosed() {
    gateway.router().detach(reader);
    deliver(new TurnEvent.Changed());
  }

  private AttachResult read(JsonNode snapshot, ChatIds ids) {
    boolean running = snapshot.path("running").booleanValue();
    if (running) {
      rerunBy = Duration.ZERO;
    }
    List<Request> requests =
        Stream.concat(
                serverRequests.openIn(snapshot).stream(), eventRequests.requests(running).stream())
            .toList();
    boolean restarting = !reached(gateway.loop().elapsed(), rerunBy);
    List<String> deltas = earlyDeltas == null ? List.of() : earlyDeltas;
    return new Attached(SnapshotParser.parse(snapshot, ids, restarting, deltas, requests));
  }

  private void receive(JsonNode frame) {
    if (frame.has("id")) {
      serverRequests.receive(frame).map(TurnEvent.Asked::new).ifPresent(this::deliver);
    } else {
      receiveEvent(frame.path("params"));
    }
  }

  private void receiveEvent(JsonNode event) {
    if (cursor.admit(event)) {
      String type = HermesJson.text(event, "type");
      JsonNode payload = event.path("payload");
      eventRequests.observe(type, payload);
      if (type.equals("session.info")) {
        updateModel(payload, false);
      }
      if (type.equals("request.cancel")) {
        deliver(ServerRequests.cancelled(payload));
      }
      TurnEventParser.parse(type, payload).ifPresent(this::deliver);
    }
  }

  /** Until a chat has an agent, its info may name the default model and not the chosen one. */
  private void updateModel(JsonNode info, boolean isNewSession) {
    String named = HermesJson.text(info, "model");
    if (!named.isEmpty() && (isNewSession || !info.path("lazy").booleanValue())) {
      model = named;
    }
  }

  private void deliver(TurnEvent event) {
    if (event instanceof TurnEvent.Started) {
      rerunBy = Duration.ZERO;
      missedResults.turnBegan();
    }
    if (earlyDeltas != null && event instanceof TurnEvent.Text(String text)) {
      earlyDeltas.add(text);
    }
    events.accept(event);
  }

  @Override
  public boolean receivesAllEvents() {
    return gateway.dialect().sharesEvents();
  }

  @Override
  public boolean keepsReceipts() {
    return false;
  }

  @Override
  public void submit(
      String text, List<Attachment> files, String submissionId, Consumer<SubmitResult> callback) {
    if (closer.isPending()) {
      gateway.loop().execute(() -> callback.accept(new NotTaken()));
      return;
    }
    missedResults.turnBegan();
    call(
        "prompt.submit",
        gateway.dialect().prompt(liveId, ServeUploads.prompt(text, files)),
        result -> callback.accept(submission(result)));
  }

  private static SubmitResult submission(CallResult<JsonNode> result) {
    return switch (result) {
      case CallResult.Ok(JsonNode reply) ->
          new Accepted(!HermesJson.text(reply, "status").equals("streaming"));
      case CallResult.NeverSent<?> _ -> new NotTaken();
      case CallResult.Failed<?> failed -> new Refused(failed.message());
      case CallResult.MayHaveArrived<?> _ -> new Unknown();
      case CallResult.Rejected<?> rejected
          when rejected.message().equals(ErrorReasons.OWNER_UNCONFIRMED) ->
          new Unconfirmed(
              "The gateway has not confirmed this, and it may still run after the turn before it.");
      case CallResult.Rejected<?> rejected ->
          switch (rejected.code()) {
            case ErrorCodes.NOT_LIVE, ErrorCodes.NOT_NOW, ErrorCodes.RETIRING -> new NotTaken();
            case ErrorCodes.INTERNAL -> new Unknown();
            default -> new Refused(rejected.message());
          };
    };
  }

  @Override
  public void block(LostCall call) {
    if (liveId.isEmpty() || liveId.equals(call.liveId())) {
      call.allowedToolId()
          .ifPresentOrElse(
              toolId -> unconfirmed.record(call.liveId(), toolId),
              () -> closer.request(call.liveId()));
    }
  }

  @Override
  public Optional<LostCall> lostCall() {
    return unconfirmed.lostCall().or(closer::lostCall);
  }

  @Override
  public void interrupt(Consumer<CallResult<Boolean>> callback) {
    call(
        "session.interrupt",
        HermesJson.session(liveId),
        result -> {
          if (result instanceof CallResult.Ok) {
            rerunBy = Duration.ZERO;
          }
          callback.accept(result.map(_ -> true));
        });
  }

  @Override
  public void answer(
      Request request, Request.Answer answer, Consumer<CallResult<Boolean>> callback) {
    Consumer<CallResult<Boolean>> later =
        result -> gateway.loop().execute(() -> callback.accept(result));
    if (!isAttached()) {
      later.accept(new CallResult.NeverSent<>());
    } else if (EventRequestTracker.owns(request)) {
      new EventRequestResponder(link, liveId, eventRequests, unconfirmed, this::isAttached)
          .answer(request, answer, later);
    } else {
      serverRequests.answer(request, answer, callback);
    }
  }

  @Override
  public void isRunning(Consumer<CallResult<Boolean>> callback) {
    call(
        "session.active_list",
        HermesJson.object(),
        result -> callback.accept(result.map(this::isBusyIn)));
  }

  private boolean isBusyIn(JsonNode activeList) {
    return activeList
        .path("sessions")
        .valueStream()
        .anyMatch(
            row ->
                HermesJson.text(row, "id").equals(liveId)
                    && !HermesJson.text(row, "status").equals("idle"));
  }

  @Override
  public String model() {
    return model;
  }

  @Override
  public ChatCommands commands() {
    return new ServeChatCommands(gateway, this, name -> model = name);
  }

  @Override
  public Uploads uploads() {
    return new ServeUploads(gateway, this, uploadedPaths);
  }

  @Override
  public ObjectNode params() {
    return HermesJson.session(liveId);
  }

  @Override
  public void call(String method, JsonNode params, Consumer<CallResult<JsonNode>> callback) {
    if (isAttached()) {
      link.call(method, params, callback);
    } else {
      gateway.loop().execute(() -> callback.accept(new CallResult.NeverSent<>()));
    }
  }

  private boolean isAttached() {
    return gateway.router().isAttached(reader);
  }
}
