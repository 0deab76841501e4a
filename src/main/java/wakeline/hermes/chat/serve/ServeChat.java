package wakeline.hermes.chat.serve;

import static wakeline.loop.Durations.reached;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import wakeline.chat.model.Attachment;
import wakeline.chat.model.ChatIds;
import wakeline.chat.model.ChatSettings;
import wakeline.chat.model.ChatSnapshot;
import wakeline.chat.model.LostCall;
import wakeline.chat.model.Request;
import wakeline.chat.model.TurnEvent;
import wakeline.chat.port.ChatCommands;
import wakeline.chat.port.HistoryEditor;
import wakeline.chat.port.RemoteChat;
import wakeline.chat.port.Uploads;
import wakeline.hermes.chat.common.ChatSession;
import wakeline.hermes.chat.common.ChatSocket;
import wakeline.hermes.chat.common.TurnEventParser;
import wakeline.hermes.chat.common.UploadFormat;
import wakeline.hermes.chat.history.HistoryReader;
import wakeline.hermes.wire.Dialect;
import wakeline.hermes.wire.ErrorCodes;
import wakeline.hermes.wire.ErrorReasons;
import wakeline.hermes.wire.HermesProtocol;
import wakeline.io.Json;
import wakeline.link.CallResult;
import wakeline.loop.Cancellable;
import wakeline.net.ConnectFailure;

/** Attaches to one chat on {@code hermes serve}, catches up after a gap, and makes its calls. */
final class ServeChat implements RemoteChat {
  /** Hermes itself waits this long for the agent that is to rerun a cut-off turn. */
  private static final Duration RERUN_WITHIN = Duration.ofMinutes(2);

  private final ServeClient client;
  private final ChatSocket socket;
  private final ChatSession session;
  private final Consumer<TurnEvent> events;
  private final EventCursor cursor = new EventCursor();
  private final EventRequestTracker eventRequests;

  private final SessionCloser closer;
  private final UnconfirmedApproval unconfirmed;
  private final HistoryReader history;
  private final ToolCallFinder toolCalls;
  private final SessionWatcher watcher;
  private final LiveSessionRow liveRow;
  private final ServeUploads uploads;

  private String storedId = "";
  private long attachesEnded;

  private Duration rerunBy = Duration.ZERO;

  /** Holds the text that has come during an attach, and is null at other times. */
  private @Nullable List<String> earlyDeltas;

  ServeChat(ServeClient client, Consumer<TurnEvent> events) {
    this.client = client;
    this.socket = client.socket();
    this.session = new ChatSession(socket, this::deliver, this::onEvent);
    this.events = events;
    this.history =
        new HistoryReader(client.reader(), socket.loop(), socket.dialect() != Dialect.OLD);
    this.toolCalls = new ToolCallFinder(history);
    this.eventRequests = new EventRequestTracker(this::findOpenCalls, this::deliver);
    this.closer = new SessionCloser(socket, this::onSessionClosed);
    this.unconfirmed = new UnconfirmedApproval(socket, toolCalls, this::deliver, closer);
    this.liveRow = new LiveSessionRow(session);
    this.watcher = new SessionWatcher(socket);
    this.uploads =
        new ServeUploads(session, client.rest(), new UploadLocator(session, client.rest()));
  }

  @Override
  public void attach(String chatId, ChatIds ids, Consumer<AttachResult> callback) {
    Optional<ServeRest> profile = client.namedProfile();
    if (profile.isEmpty() || session.isAttached()) {
      find(ids, callback);
      return;
    }
    long socketNumber = socket.number();
    profile
        .get()
        .checkProfile(
            obstacle -> {
              if (obstacle.isEmpty() && socketNumber == socket.number()) {
                find(ids, callback);
              } else {
                callback.accept(obstacle.orElse(new Postponed("")));
              }
            });
  }

  private void find(ChatIds ids, Consumer<AttachResult> caller) {
    earlyDeltas = new ArrayList<>();
    Consumer<AttachResult> callback =
        socket
            .router()
            .parkUntil(
                result -> {
                  earlyDeltas = null;
                  attachesEnded++;
                  watcher.onAttachEnded();
                  caller.accept(result);
                });
    if (session.isAttached() && ids.live().equals(session.id()) && watcher.isWorthListing()) {
      findInList(ids, callback);
    } else {
      findBySnapshot(ids, callback);
    }
  }

  private void findInList(ChatIds ids, Consumer<AttachResult> callback) {
    liveRow.fetch(
        result -> {
          switch (result) {
            case CallResult.Ok(Optional<JsonNode> row) ->
                row.filter(_ -> session.isAttached())
                    .flatMap(watcher::snapshotFrom)
                    .ifPresentOrElse(
                        snapshot -> {
                          ChatIds current = ServeSnapshotParser.ids(snapshot, ids);
                          storedId = current.stored();
                          finishAttach(snapshot, current, callback);
                        },
                        () -> findBySnapshot(ids, callback));
            case CallResult.Rejected<?> _, CallResult.Failed<?> _ -> findBySnapshot(ids, callback);
            case CallResult.NeverSent<?> _, CallResult.MayHaveArrived<?> _ ->
                callback.accept(new Postponed(""));
          }
        });
  }

  private void findBySnapshot(ChatIds ids, Consumer<AttachResult> callback) {
    if (!receivesAllEvents() && !session.isAttached() && watcher.hasVersion()) {
      // The row goes out ahead of the resume, and can save the two round trips of fetching rows.
      long attach = attachesEnded;
      liveRow.fetchDetached(
          row -> row.filter(_ -> attach == attachesEnded).ifPresent(watcher::onRowBeforeResume));
    }
    var onResult = ChatSession.expectSnapshot(callback, it -> onSnapshot(ids, it, callback));
    new SessionFinder(session, ids, onResult, () -> callback.accept(new Gone())).find();
  }

  private void onSnapshot(ChatIds asked, JsonNode snapshot, Consumer<AttachResult> callback) {
    ChatIds ids = ServeSnapshotParser.ids(snapshot, asked);
    boolean sameSession = ids.live().equals(session.id());
    storedId = ids.stored();
    watcher.onSnapshot(snapshot);
    history.suggestCount(snapshot.path("message_count").asInt());
    session.readSettings(snapshot.path("info"), !sameSession);
    if (snapshot.path("auto_continue").isObject()) {
      rerunBy = socket.loop().elapsed().plus(RERUN_WITHIN);
    }
    OptionalLong from = cursor.replayFrom(socket.replayEpoch(), ids.live());
    if (session.isAttached() && sameSession) {
      if (!receivesAllEvents() && isRunning(snapshot)) {
        eventRequests.recheck(() -> {});
      }
      finishAttach(snapshot, ids, callback);
    } else if (from.isEmpty()) {
      attachWithoutReplay(snapshot, ids, !asked.exists(), callback);
    } else if (watcher.isUnchangedIn(snapshot)) {
      attachIdle(snapshot, ids, from.getAsLong(), callback);
    } else {
      attachWithReplay(snapshot, ids, from.getAsLong(), callback);
    }
    if (isRunning(snapshot)) {
      noteOwnUse();
    }
  }

  /**
   * A chat that was idle and looks the same does not wait a round trip for its replay. That still
   * follows, because another client's undo and turn leave the count of messages as it was.
   */
  private void attachIdle(
      JsonNode snapshot, ChatIds ids, long from, Consumer<AttachResult> callback) {
    session.attach(ids.live(), List.of());
    replay(
        ids,
        from,
        result -> {
          if (!(result instanceof CallResult.Ok(JsonNode replay)
              && isComplete(replay, from)
              && replay.path("events").isEmpty())) {
            // A later replay must not deliver the events that were passed over.
            cursor.reset(socket.replayEpoch(), ids.live(), false);
            watcher.onHistoryMayDiffer();
            deliver(new TurnEvent.Changed());
          }
        });
    finishAttach(snapshot, ids, callback);
  }

  private void replay(ChatIds ids, long from, Consumer<CallResult<JsonNode>> callback) {
    socket.call(
        "session.events.since",
        HermesProtocol.session(ids.live()).put("last_seen", from),
        callback);
  }

  private void attachWithReplay(
      JsonNode snapshot, ChatIds ids, long from, Consumer<AttachResult> callback) {
    replay(
        ids,
        from,
        result -> {
          switch (result) {
            case CallResult.Ok(JsonNode replay) when isComplete(replay, from) -> {
              session.attach(ids.live(), replay.path("events"));
              finishAttach(snapshot, ids, callback);
            }
            case CallResult.Ok<?> _, CallResult.Rejected<?> _, CallResult.Failed<?> _ ->
                attachWithoutReplay(snapshot, ids, false, callback);
            case CallResult.MayHaveArrived(ConnectFailure failure)
                when failure.kind() == ConnectFailure.Kind.TOO_LARGE -> {
              // The same replay would end the next socket too, so the next attach skips it.
              cursor.reset(socket.replayEpoch(), ids.live(), false);
              callback.accept(new Postponed(""));
            }
            case CallResult.NeverSent<?> _, CallResult.MayHaveArrived<?> _ ->
                callback.accept(new Postponed(""));
          }
        });
  }

  /** A buffer that was evicted whole answers with no events and no sign of truncation. */
  private static boolean isComplete(JsonNode replay, long from) {
    return !replay.path("truncated").booleanValue() && replay.path("latest_seq").asLong() >= from;
  }

  private void attachWithoutReplay(
      JsonNode snapshot, ChatIds ids, boolean created, Consumer<AttachResult> callback) {
    cursor.reset(socket.replayEpoch(), ids.live(), created);
    deliver(new TurnEvent.Gap());
    if (isRunning(snapshot) && !socket.listsRequests()) {
      eventRequests.recover();
    }
    session.attach(ids.live(), List.of());
    finishAttach(snapshot, ids, callback);
  }

  private void finishAttach(JsonNode snapshot, ChatIds ids, Consumer<AttachResult> callback) {
    if (watcher.takeCompaction()) {
      history.onCompacted(snapshot.path("message_count").asInt());
    }
    callback.accept(new Attached(parse(snapshot, ids)));
    if (session.isAttached()) {
      unconfirmed.review(session.id(), storedId, isRunning(snapshot));
      closer.review(session.id(), isRunning(snapshot));
    }
  }

  private ChatSnapshot parse(JsonNode snapshot, ChatIds ids) {
    if (isRunning(snapshot)) {
      rerunBy = Duration.ZERO;
    }
    List<Request> requests = new ArrayList<>(session.serverRequests().openIn(snapshot));
    requests.addAll(eventRequests.requests(isRunning(snapshot)));
    boolean restarting = !reached(socket.loop().elapsed(), rerunBy);
    List<String> deltas = earlyDeltas == null ? List.of() : earlyDeltas;
    return ServeSnapshotParser.parse(
        snapshot, ids, watcher.reportVersion(snapshot), restarting, deltas, List.copyOf(requests));
  }

  private static boolean isRunning(JsonNode snapshot) {
    return snapshot.path("running").booleanValue();
  }

  private void findOpenCalls(Consumer<Optional<List<ToolCallFinder.OpenCall>>> callback) {
    toolCalls.find(storedId, calls -> callback.accept(calls.map(it -> it.open())));
  }

  private void onSessionClosed() {
    session.detach();
    deliver(new TurnEvent.Changed());
  }

  private void onEvent(JsonNode event) {
    if (cursor.admit(event)) {
      String type = Json.text(event, "type");
      JsonNode payload = event.path("payload");
      eventRequests.observe(type, payload);
      watcher.onPayload(payload);
      if (type.equals("session.info") && session.readSettings(payload, false)) {
        deliver(new TurnEvent.SettingsChanged());
      }

      TurnEventParser.parse(type, payload).ifPresent(this::deliver);
    }
  }

  private void deliver(TurnEvent event) {
    if (event instanceof TurnEvent.Started) {
      rerunBy = Duration.ZERO;
    }
    watcher.onEvent(event);
    if (earlyDeltas != null && event instanceof TurnEvent.Text(String text)) {
      earlyDeltas.add(text);
    }
    events.accept(event);
  }

  @Override
  public Cancellable fetchPage(
      String id,
      String pageCursor,
      int limit,
      LongConsumer onBytes,
      Consumer<PageResult> callback) {
    return history.fetchPage(id, pageCursor, limit, onBytes, callback);
  }

  /** The old dialect sends events only to the socket that attached last. */
  @Override
  public boolean receivesAllEvents() {
    return socket.dialect() == Dialect.STANDALONE;
  }

  @Override
  public void checkEvents(Runnable onMayBeLost) {
    if (!receivesAllEvents()) {
      liveRow.checkUnusedByOthers(onMayBeLost);
    }
  }

  @Override
  public boolean keepsReceipts() {
    return false;
  }

  @Override
  public void submit(
      String text, List<Attachment> files, String submissionId, Consumer<SubmitResult> callback) {
    if (closer.isPending()) {
      socket.deferred(callback).accept(new NotTaken());
      return;
    }
    watcher.onTurnMayRun();
    ObjectNode params = session.params().put("text", UploadFormat.prompt(text, files));
    if (socket.dialect() == Dialect.STANDALONE) {
      // If another client's turn has just begun, the prompt waits and does not interrupt it.
      params.put("queued", true);
    }
    session.call(
        "prompt.submit",
        params,
        result -> {
          SubmitResult submitted = submitResult(result);
          if (!submitted.equals(new Accepted(false))) {
            watcher.onPromptMayWait();
          }
          callback.accept(submitted);
        });
    noteOwnUse();
  }

  private void noteOwnUse() {
    if (!receivesAllEvents()) {
      liveRow.noteOwnUse();
    }
  }

  private static SubmitResult submitResult(CallResult<JsonNode> result) {
    return switch (result) {
      case CallResult.Ok(JsonNode reply) ->
          new Accepted(!Json.text(reply, "status").equals("streaming"));
      case CallResult.NeverSent<?> _ -> new NotTaken();
      case CallResult.Failed<?> failed -> new Refused(failed.message());
      case CallResult.MayHaveArrived<?> _ -> new MayHaveArrived();
      case CallResult.Rejected<?> rejected
          when rejected.message().equals(ErrorReasons.OWNER_UNCONFIRMED) ->
          new Unconfirmed(
              "The gateway has not confirmed this, and it may still run after the turn before it.");
      case CallResult.Rejected<?> rejected ->
          switch (rejected.code()) {
            case ErrorCodes.NOT_LIVE, ErrorCodes.NOT_NOW, ErrorCodes.RETIRING -> new NotTaken();
            case ErrorCodes.INTERNAL -> new MayHaveArrived();
            default -> new Refused(rejected.message());
          };
    };
  }

  @Override
  public void block(LostCall call) {
    if (session.id().isEmpty() || session.id().equals(call.liveId())) {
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
    session.call(
        "session.interrupt",
        session.params(),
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
    if (!session.isAttached()) {
      socket.deferred(callback).accept(new CallResult.NeverSent<>());
    } else if (EventRequestTracker.owns(request)) {
      new EventRequestResponder(session, session.id(), eventRequests, unconfirmed)
          .answer(request, answer, socket.deferred(callback));
    } else {
      session.serverRequests().answer(request, answer, callback);
    }
  }

  @Override
  public void isRunning(Consumer<CallResult<Boolean>> callback) {
    liveRow.fetch(result -> callback.accept(result.map(LiveSessionRow::isBusy)));
  }

  @Override
  public ChatSettings settings() {
    return session.settings();
  }

  @Override
  public HistoryEditor historyEditor() {
    return new ServeHistoryEditor(session, history, storedId, uploads(), watcher::onTurnMayRun);
  }

  @Override
  public ChatCommands commands() {
    return new ServeChatCommands(session, client.namedProfile());
  }

  @Override
  public Uploads uploads() {
    return uploads;
  }
}
