package wakeline.hermes.chat.canonical;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import wakeline.chat.model.Attachment;
import wakeline.chat.model.ChatIds;
import wakeline.chat.model.ChatSettings;
import wakeline.chat.model.Receipts.Stage;
import wakeline.chat.model.Request;
import wakeline.chat.model.TurnEvent;
import wakeline.chat.port.ChatCommands;
import wakeline.chat.port.HistoryEditor;
import wakeline.chat.port.RemoteChat;
import wakeline.chat.port.Uploads;
import wakeline.hermes.chat.canonical.PromptQueue.Admission;
import wakeline.hermes.chat.common.CallResults;
import wakeline.hermes.chat.common.ChatSession;
import wakeline.hermes.chat.common.ChatSocket;
import wakeline.hermes.chat.common.UploadFormat;
import wakeline.hermes.chat.history.TranscriptCall;
import wakeline.hermes.wire.ErrorCodes;
import wakeline.hermes.wire.ErrorReasons;
import wakeline.hermes.wire.HermesProtocol;
import wakeline.io.Json;
import wakeline.link.CallResult;
import wakeline.loop.Cancellable;

/**
 * Attaches to one chat on the canonical listener, and makes its calls. The chat keeps one id, and
 * its prompts wait in a durable queue that takes each submission id once.
 */
final class CanonicalChat implements RemoteChat {

  private final CanonicalClient client;
  private final ChatSocket socket;
  private final CanonicalTurnTracker turn = new CanonicalTurnTracker();
  private final CanonicalEventStream stream;
  private final ChatSession session;
  private String lastAdmissionId = "";

  /** Holds the last id that the gateway dropped, so that a new chat does not get it again. */
  private String droppedId = "";

  CanonicalChat(CanonicalClient client, ChatSocket socket, Consumer<TurnEvent> events) {
    this.client = client;
    this.socket = socket;
    this.stream = new CanonicalEventStream(client, socket, turn, events);
    this.session = stream.session();
  }

  @Override
  public void attach(String chatId, ChatIds ids, Consumer<AttachResult> caller) {
    Consumer<AttachResult> callback = socket.router().parkUntil(caller);
    Consumer<CallResult<JsonNode>> onOpened = result -> onOpened(ids, result, callback);
    client.whenDescribed(
        ids.exists() ? () -> resume(ids, onOpened) : () -> create(chatId, onOpened), onOpened);
  }

  private void resume(ChatIds ids, Consumer<CallResult<JsonNode>> callback) {
    ObjectNode params = HermesProtocol.session(ids.stored()).put("omit_messages", true);
    client.callRequired("session.resume", socket.withProfile(params), callback);
  }

  private void create(String chatId, Consumer<CallResult<JsonNode>> callback) {
    ObjectNode params = Json.object();
    if (client.createTakes("request_id")) {
      // Hermes derives the session from this id, so a lost reply leaves no second one behind.
      params.put("request_id", chatId + droppedId);
    }
    (socket.showsMedia() ? Stream.of("gui", "tui") : Stream.of("tui"))
        .filter(client::createTakesSource)
        .findFirst()
        .ifPresent(source -> params.put("source", source));
    client.callRequired("session.create", socket.withProfile(params), callback);
  }

  private void onOpened(ChatIds ids, CallResult<JsonNode> result, Consumer<AttachResult> callback) {
    switch (ErrorReasons.reason(result)) {
      case ErrorReasons.NOT_FOUND -> {
        droppedId = ids.stored();
        callback.accept(new Gone());
      }
      case ErrorReasons.DENIED ->
          callback.accept(new Impossible("This sign-in may not open this chat."));
      case ErrorReasons.OTHER_PROFILE ->
          callback.accept(
              new Impossible("The gateway does not serve this profile to this sign-in."));
      case ErrorReasons.DRAINING -> callback.accept(new Postponed("The gateway is restarting."));
      default ->
          ChatSession.expectSnapshot(callback, it -> onSnapshot(it, callback)).accept(result);
    }
  }

  private void onSnapshot(JsonNode snapshot, Consumer<AttachResult> callback) {
    session.readSettings(snapshot.path("info"), false);
    stream.catchUp(
        snapshot, caughtUp -> callback.accept(caughtUp ? attached(snapshot) : new Postponed("")));
  }

  private Attached attached(JsonNode snapshot) {
    List<Request> requests = session.serverRequests().openIn(snapshot);
    return new Attached(CanonicalSnapshotParser.parse(snapshot, turn, requests));
  }

  @Override
  public Cancellable fetchPage(
      String storedId,
      String cursor,
      int limit,
      LongConsumer onBytes,
      Consumer<PageResult> callback) {
    var call = new TranscriptCall(cursor, limit);
    var cancelled = new AtomicBoolean();
    socket.call(
        TranscriptCall.METHOD,
        call.params(socket.withProfile(HermesProtocol.session(storedId))),
        result -> {
          if (!cancelled.get()) {
            callback.accept(call.read(result));
          }
        });
    return () -> cancelled.set(true);
  }

  @Override
  public boolean receivesAllEvents() {
    return true;
  }

  @Override
  public boolean keepsReceipts() {
    return true;
  }

  @Override
  public void submit(
      String text, List<Attachment> files, String submissionId, Consumer<SubmitResult> callback) {
    if (!session.isAttached()) {
      socket.deferred(callback).accept(new NotTaken());
      return;
    }
    ObjectNode params = session.params().put("submission_id", submissionId);
    for (Attachment file : files) {
      if (file.isImage()) {
        params
            .withArrayProperty("attachments")
            .addObject()
            .put("path", file.handle())
            .put("mime", file.type());
      }
    }
    params.put("text", UploadFormat.prompt(text, files));
    client.callRequired("prompt.submit", params, result -> callback.accept(submitResult(result)));
  }

  private SubmitResult submitResult(CallResult<JsonNode> result) {
    return switch (result) {
      case CallResult.Ok(JsonNode reply) when reply.path("voice_stopped").booleanValue() ->
          new Refused("Hermes took this as the word to end its voice chat.");
      case CallResult.Ok(JsonNode receipt) -> {
        lastAdmissionId = Json.text(receipt, "admission_id");
        // Even an idle chat answers "queued", so only the queue shows whose turn is next.
        boolean next =
            turn.queue().isLedBy(lastAdmissionId) && turn.queue().first(Stage.LOST).isEmpty();
        yield new Accepted(!next);
      }
      case CallResult.NeverSent<?> _ -> new NotTaken();
      case CallResult.MayHaveArrived<?> _ -> new MayHaveArrived();
      case CallResult.Failed<?> failed -> new Refused(failed.message());
      case CallResult.Rejected<?> rejected when rejected.code() == ErrorCodes.UNKNOWN_METHOD ->
          new Refused(rejected.message());
      case CallResult.Rejected<?> rejected ->
          switch (ErrorReasons.reason(rejected)) {
            case ErrorReasons.NOT_FOUND,
                ErrorReasons.BUSY,
                ErrorReasons.QUEUE_FULL,
                ErrorReasons.DRAINING ->
                new NotTaken();
            // Hermes may have stored the prompt although it reports a storage error.
            case ErrorReasons.NO_STORAGE -> new MayHaveArrived();
            default ->
                rejected.code() == ErrorCodes.INTERNAL
                    ? new MayHaveArrived()
                    : new Refused("The gateway refused this (" + rejected.message() + ").");
          };
    };
  }

  /** Names the turn that the user saw, so a Stop that comes late cannot hit the next one. */
  @Override
  public void interrupt(Consumer<CallResult<Boolean>> callback) {
    var report = CallResults.falseIf(ErrorReasons.STALE, it -> it.map(_ -> true), callback);
    Optional<Admission> running = turn.queue().first(Stage.RUNNING);
    String waiting = turn.queue().first(Stage.QUEUED).map(Admission::id).orElse(lastAdmissionId);
    if (running.isPresent()) {
      long generation = running.get().generation();
      session.call(
          "session.interrupt", session.params().put("execution_generation", generation), report);
    } else if (!waiting.isEmpty()) {
      session.call("prompt.cancel", session.params().put("admission_id", waiting), report);
    } else {
      socket
          .deferred(callback)
          .accept(session.isAttached() ? new CallResult.Ok<>(false) : new CallResult.NeverSent<>());
    }
  }

  @Override
  public void answer(
      Request request, Request.Answer answer, Consumer<CallResult<Boolean>> callback) {
    if (!session.isAttached()) {
      socket.deferred(callback).accept(new CallResult.NeverSent<>());
    } else if (CanonicalRequests.owns(request)) {
      new CanonicalRequests(session).answer(request, answer, socket.deferred(callback));
    } else {
      // "request.answer" would reach the standalone handler, which knows nothing of this request.
      session.serverRequests().respond(request, answer, socket.deferred(callback));
    }
  }

  @Override
  public void isRunning(Consumer<CallResult<Boolean>> callback) {
    session.call(
        "session.resume",
        session.params().put("omit_messages", true),
        result -> callback.accept(result.map(CanonicalSnapshotParser::isBusy)));
  }

  @Override
  public ChatSettings settings() {
    return session.settings();
  }

  @Override
  public HistoryEditor historyEditor() {
    return new CanonicalHistoryEditor(session, new SessionMutator(socket, session.id()));
  }

  @Override
  public ChatCommands commands() {
    Optional<Long> execution = turn.queue().first(Stage.RUNNING).map(Admission::generation);
    return new CanonicalChatCommands(session, execution);
  }

  @Override
  public Uploads uploads() {
    return new CanonicalUploads(session);
  }
}
