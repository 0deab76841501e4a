package wakeline.hermes;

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
import wakeline.chat.ChatIds;
import wakeline.chat.Controls;
import wakeline.chat.Enclosure;
import wakeline.chat.LostCall;
import wakeline.chat.RemoteChat;
import wakeline.chat.Request;
import wakeline.chat.TurnEvent;
import wakeline.chat.Uploads;
import wakeline.link.CallResult;
import wakeline.link.JsonRpcGatewayClient;
import wakeline.net.ConnectFailure;

/**
 * One chat on {@code hermes serve}: its subscription, its catch-up after a gap, and the calls made
 * on it.
 */
final class HermesChat implements RemoteChat, SessionCalls {
  /** How long Hermes itself waits for the agent that is to rerun a cut-off turn. */
  private static final Duration RERUN_WITHIN = Duration.ofMinutes(2);

  private final HermesChatGateway gateway;
  private final JsonRpcGatewayClient link;
  private final Consumer<TurnEvent> events;
  private final Consumer<JsonNode> reader = this::receive;
  private final EventCursor cursor = new EventCursor();
  private final EventPrompts prompts;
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
  private @Nullable List<String> overheard;

  HermesChat(HermesChatGateway gateway, Consumer<TurnEvent> events) {
    this.gateway = gateway;
    this.link = gateway.link();
    this.events = events;
    this.prompts = new EventPrompts(this::findOpenCalls, this::deliver);
    this.closer = new SessionCloser(link, this::sessionClosed);
    this.unconfirmed = new UnconfirmedApproval(gateway, this::deliver, closer);
    this.missedResults = new MissedToolResults(gateway);
    this.serverRequests = new ServerRequests(link, /* declines= */ true);
  }

  @Override
  public void attach(String chatId, ChatIds ids, Consumer<Attachment> done) {
    if (gateway.profile() instanceof Profile.Named profile && !isAttached()) {
      long socket = gateway.sockets();
      profile.check(
          obstacle -> {
            if (obstacle.isEmpty() && socket == gateway.sockets()) {
              find(ids, done);
            } else {
              done.accept(obstacle.orElse(new Postponed("")));
            }
          });
    } else {
      find(ids, done);
    }
  }

  private void find(ChatIds ids, Consumer<Attachment> caller) {
    gateway.router().beginAttach();
    overheard = new ArrayList<>();
    Consumer<Attachment> done =
        attachment -> {
          gateway.router().endAttach();
          overheard = null;
          caller.accept(attachment);
        };
    var finder =
        new SessionFinder(link, gateway.profile(), ids, result -> found(ids, result, done), done);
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

  private void found(ChatIds asked, JsonNode result, Consumer<Attachment> done) {
    ChatIds ids = Snapshots.ids(result, asked);
    storedId = ids.stored();
    learnModel(result.path("info"), !ids.live().equals(liveId));
    if (result.path("auto_continue").isObject()) {
      rerunBy = gateway.loop().elapsed().plus(RERUN_WITHIN);
    }
    OptionalLong from = cursor.replayFrom(gateway.dialect().replayEpoch(), ids.live());
    if (isAttached() && ids.live().equals(liveId)) {
      if (!hearsEverything() && result.path("running").booleanValue()) {
        prompts.recheck();
      }
      attached(result, ids, done);
    } else if (from.isEmpty()) {
      afresh(result, ids, !asked.exists(), done);
    } else {
      link.call(
          "session.events.since",
          Json.session(ids.live()).put("last_seen", from.getAsLong()),
          outcome -> {
            switch (outcome) {
              case CallResult.Ok(JsonNode replay) when isWhole(replay, from.getAsLong()) ->
                  replayed(result, ids, replay, done);
              case CallResult.Ok<?> _, CallResult.Rejected<?> _ -> afresh(result, ids, false, done);
              case CallResult.MayHaveArrived(ConnectFailure failure)
                  when failure.kind() == ConnectFailure.Kind.TOO_LARGE -> {
                // The same replay would end the next socket too, so that one goes without.
                cursor.reset(gateway.dialect().replayEpoch(), ids.live(), false);
                done.accept(new Postponed(""));
              }
              case CallResult.NeverSent<?> _, CallResult.MayHaveArrived<?> _ ->
                  done.accept(new Postponed(""));
            }
          });
    }
  }

  /** A buffer that was evicted whole answers with no events and no sign of truncation. */
  private static boolean isWhole(JsonNode replay, long from) {
    return !replay.path("truncated").booleanValue() && replay.path("latest_seq").asLong() >= from;
  }

  private void replayed(JsonNode result, ChatIds ids, JsonNode replay, Consumer<Attachment> done) {
    List<JsonNode> early = gateway.router().attach(reader, ids.live());
    replay.path("events").forEach(this::receiveEvent);
    early.forEach(this::receive);
    attached(result, ids, done);
  }

  /** With no replay, the snapshot is all that there is of the time before this socket. */
  private void afresh(JsonNode result, ChatIds ids, boolean created, Consumer<Attachment> done) {
    liveId = ids.live();
    cursor.reset(gateway.dialect().replayEpoch(), liveId, created);
    missedResults.eventsLost();
    deliver(new TurnEvent.Gap());
    if (result.path("running").booleanValue() && !gateway.listsRequests()) {
      prompts.recover();
    }
    gateway.router().attach(reader, liveId).forEach(this::receive);
    attached(result, ids, done);
  }

  private void attached(JsonNode result, ChatIds ids, Consumer<Attachment> done) {
    missedResults.addTo(
        result,
        storedId,
        () -> {
          done.accept(read(result, ids));
          if (isAttached()) {
            boolean running = result.path("running").booleanValue();
            unconfirmed.review(liveId, storedId, running);
            closer.review(liveId, running);
          }
        });
  }

  private void findOpenCalls(Consumer<Optional<List<OpenCalls.Call>>> done) {
    gateway.openCalls().find(storedId, found -> done.accept(found.map(OpenCalls.Found::open)));
  }

  private void sessionClosed() {
    gateway.router().detach(reader);
    deliver(new TurnEvent.Changed());
  }

  private Attachment read(JsonNode result, ChatIds ids) {
    boolean running = result.path("running").booleanValue();
    if (running) {
      rerunBy = Duration.ZERO;
    }
    List<Request> requests =
        Stream.concat(serverRequests.openIn(result).stream(), prompts.requests(running).stream())
            .toList();
    boolean restarting = !reached(gateway.loop().elapsed(), rerunBy);
    List<String> deltas = overheard == null ? List.of() : overheard;
    return new Attached(Snapshots.read(result, ids, restarting, deltas, requests));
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
      String type = Json.text(event, "type");
      JsonNode payload = event.path("payload");
      prompts.observe(type, payload);
      if (type.equals("session.info")) {
        learnModel(payload, false);
      }
      if (type.equals("request.cancel")) {
        deliver(ServerRequests.cancelled(payload));
      }
      TurnEvents.read(type, payload).ifPresent(this::deliver);
    }
  }

  /** Until a chat has an agent, its info may name the default model and not the chosen one. */
  private void learnModel(JsonNode info, boolean firstSight) {
    String named = Json.text(info, "model");
    if (!named.isEmpty() && (firstSight || !info.path("lazy").booleanValue())) {
      model = named;
    }
  }

  private void deliver(TurnEvent event) {
    if (event instanceof TurnEvent.Started) {
      rerunBy = Duration.ZERO;
      missedResults.turnBegan();
    }
    if (overheard != null && event instanceof TurnEvent.Text(String text)) {
      overheard.add(text);
    }
    events.accept(event);
  }

  @Override
  public boolean hearsEverything() {
    return gateway.dialect().sharesEvents();
  }

  @Override
  public boolean keepsReceipts() {
    return false;
  }

  @Override
  public void submit(
      String text, List<Enclosure> files, String submissionId, Consumer<Submission> done) {
    if (closer.isPending()) {
      gateway.loop().execute(() -> done.accept(new NotTaken()));
      return;
    }
    missedResults.turnBegan();
    call(
        "prompt.submit",
        gateway.dialect().prompt(liveId, HermesUploads.prompt(text, files)),
        outcome -> done.accept(submission(outcome)));
  }

  private static Submission submission(CallResult<JsonNode> outcome) {
    return switch (outcome) {
      case CallResult.Ok(JsonNode reply) ->
          new Accepted(!Json.text(reply, "status").equals("streaming"));
      case CallResult.NeverSent<?> _ -> new NotTaken();
      case CallResult.MayHaveArrived<?> _ -> new Unknown();
      case CallResult.Rejected<?> no when no.message().equals(Refusals.OWNER_UNCONFIRMED) ->
          new Unconfirmed(
              "The gateway has not confirmed this, and it may still run after the turn before it.");
      case CallResult.Rejected<?> no ->
          switch (no.code()) {
            case ErrorCodes.NOT_LIVE, ErrorCodes.NOT_NOW, ErrorCodes.RETIRING -> new NotTaken();
            case ErrorCodes.INTERNAL -> new Unknown();
            default -> new Refused(no.message());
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
  public void interrupt(Consumer<CallResult<Boolean>> done) {
    call(
        "session.interrupt",
        Json.session(liveId),
        outcome -> {
          if (outcome instanceof CallResult.Ok) {
            rerunBy = Duration.ZERO;
          }
          done.accept(outcome.map(_ -> true));
        });
  }

  @Override
  public void answer(Request request, Request.Answer answer, Consumer<CallResult<Boolean>> done) {
    Consumer<CallResult<Boolean>> later =
        outcome -> gateway.loop().execute(() -> done.accept(outcome));
    if (!isAttached()) {
      later.accept(new CallResult.NeverSent<>());
    } else if (EventPrompts.made(request)) {
      new EventAnswers(link, liveId, prompts, unconfirmed, this::isAttached)
          .answer(request, answer, later);
    } else {
      serverRequests.answer(request, answer, done);
    }
  }

  @Override
  public void isRunning(Consumer<CallResult<Boolean>> done) {
    call("session.active_list", Json.object(), outcome -> done.accept(outcome.map(this::isBusyIn)));
  }

  private boolean isBusyIn(JsonNode activeList) {
    return activeList
        .path("sessions")
        .valueStream()
        .anyMatch(
            row -> Json.text(row, "id").equals(liveId) && !Json.text(row, "status").equals("idle"));
  }

  @Override
  public String model() {
    return model;
  }

  @Override
  public Controls controls() {
    return new HermesControls(gateway, this, name -> model = name);
  }

  @Override
  public Uploads uploads() {
    return new HermesUploads(gateway, this, uploadedPaths);
  }

  @Override
  public ObjectNode params() {
    return Json.session(liveId);
  }

  @Override
  public void call(String method, JsonNode params, Consumer<CallResult<JsonNode>> done) {
    if (isAttached()) {
      link.call(method, params, done);
    } else {
      gateway.loop().execute(() -> done.accept(new CallResult.NeverSent<>()));
    }
  }

  private boolean isAttached() {
    return gateway.router().isAttached(reader);
  }
}
