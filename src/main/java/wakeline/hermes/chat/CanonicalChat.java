package wakeline.hermes.chat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import wakeline.chat.model.Attachment;
import wakeline.chat.model.ChatIds;
import wakeline.chat.model.Receipts.Stage;
import wakeline.chat.model.Request;
import wakeline.chat.model.TurnEvent;
import wakeline.chat.port.ChatCommands;
import wakeline.chat.port.RemoteChat;
import wakeline.chat.port.Uploads;
import wakeline.hermes.chat.PromptQueue.Admission;
import wakeline.hermes.wire.ErrorCodes;
import wakeline.hermes.wire.ErrorReasons;
import wakeline.hermes.wire.HermesJson;
import wakeline.hermes.wire.HermesProtocol;
import wakeline.link.CallResult;
import wakeline.link.JsonRpcGatewayClient;

/**
 * One chat on the listener inside {@code hermes gateway}. It has one id for good, and its prompts
 * wait in a durable queue that takes each submission id once.
 */
final class CanonicalChat implements RemoteChat, SessionClient {
  /** With {@code gui}, the agent gets tools that only the official window can serve. */
  private static final String SOURCE = "tui";

  private final HermesChatGateway gateway;
  private final JsonRpcGatewayClient link;
  private final CanonicalCapabilities capabilities;
  private final ServerRequests serverRequests;
  private final CanonicalTurnTracker turn = new CanonicalTurnTracker();
  private final CanonicalEventStream stream;
  private String lastAdmissionId = "";
  private String model = "";

  /** The last id that the gateway had dropped, so that a new chat is not made under it again. */
  private String droppedId = "";

  CanonicalChat(HermesChatGateway gateway, Consumer<TurnEvent> events) {
    this.gateway = gateway;
    this.link = gateway.link();
    this.capabilities = gateway.capabilities();
    this.serverRequests = new ServerRequests(link, /* declines= */ false);
    this.stream = new CanonicalEventStream(gateway, turn, serverRequests, events);
  }

  @Override
  public void attach(String chatId, ChatIds ids, Consumer<AttachResult> caller) {
    gateway.router().beginAttach();
    Consumer<AttachResult> callback =
        attachment -> {
          gateway.router().endAttach();
          caller.accept(attachment);
        };
    Consumer<CallResult<JsonNode>> onOpened = result -> onOpened(ids, result, callback);
    capabilities.whenDescribed(
        ids.exists() ? () -> resume(ids, onOpened) : () -> create(chatId, onOpened), onOpened);
  }

  private void resume(ChatIds ids, Consumer<CallResult<JsonNode>> callback) {
    ObjectNode params = HermesJson.session(ids.stored()).put("display_projection", true);
    // Early builds ignore that parameter, and their snapshot would read as an empty chat.
    capabilities.callRequired(
        "session.resume",
        gateway.profile().scope(params),
        snapshot -> snapshot.path("display_messages").isArray(),
        callback);
  }

  private void create(String chatId, Consumer<CallResult<JsonNode>> callback) {
    ObjectNode params = HermesJson.object();
    if (capabilities.createTakes("request_id")) {
      // Hermes derives the session from this id, so a lost reply leaves no second one behind.
      params.put("request_id", chatId + droppedId);
    }
    if (capabilities.createTakesSource(SOURCE)) {
      params.put("source", SOURCE);
    }
    capabilities.callRequired("session.create", gateway.profile().scope(params), callback);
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
      default -> SessionFinder.report(result, snapshot -> onFound(snapshot, callback), callback);
    }
  }

  private void onFound(JsonNode snapshot, Consumer<AttachResult> callback) {
    model = HermesJson.text(snapshot.path("info"), "model");
    stream.catchUp(
        snapshot,
        caughtUp ->
            callback.accept(
                caughtUp
                    ? new Attached(
                        CanonicalSnapshotParser.parse(
                            snapshot, turn, serverRequests.openIn(snapshot)))
                    : new Postponed("")));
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
    if (!stream.isSubscribed()) {
      later(callback).accept(new NotTaken());
      return;
    }
    capabilities.callRequired(
        "prompt.submit",
        CanonicalUploads.prompt(params().put("submission_id", submissionId), text, files),
        result -> callback.accept(submission(result)));
  }

  private SubmitResult submission(CallResult<JsonNode> result) {
    return switch (result) {
      case CallResult.Ok(JsonNode reply) when reply.path("voice_stopped").booleanValue() ->
          new Refused("Hermes took this as the word to end its voice chat.");
      case CallResult.Ok(JsonNode receipt) -> {
        lastAdmissionId = HermesJson.text(receipt, "admission_id");
        // Even an idle chat answers "queued", so only the queue tells whose turn is next.
        boolean next =
            turn.queue().isLedBy(lastAdmissionId) && turn.queue().first(Stage.LOST).isEmpty();
        yield new Accepted(!next);
      }
      case CallResult.NeverSent<?> _ -> new NotTaken();
      case CallResult.MayHaveArrived<?> _ -> new Unknown();
      case CallResult.Failed<?> failed -> new Refused(failed.message());
      case CallResult.Rejected<?> rejected when rejected.code() == HermesProtocol.UNKNOWN_METHOD ->
          new Refused(rejected.message());
      case CallResult.Rejected<?> rejected ->
          switch (ErrorReasons.reason(rejected)) {
            case ErrorReasons.NOT_FOUND,
                ErrorReasons.BUSY,
                ErrorReasons.QUEUE_FULL,
                ErrorReasons.DRAINING ->
                new NotTaken();
            // A commit can land and still report a failure.
            case ErrorReasons.NO_STORAGE -> new Unknown();
            default ->
                rejected.code() == ErrorCodes.INTERNAL
                    ? new Unknown()
                    : new Refused("The gateway refused this (" + rejected.message() + ").");
          };
    };
  }

  /** Names the turn that the user saw, so a Stop that comes late cannot hit the next one. */
  @Override
  public void interrupt(Consumer<CallResult<Boolean>> callback) {
    Consumer<CallResult<JsonNode>> report =
        result -> callback.accept(ErrorReasons.falseIfStale(result.map(_ -> true)));
    Optional<Admission> running = turn.queue().first(Stage.RUNNING);
    String waiting = turn.queue().first(Stage.QUEUED).map(Admission::id).orElse(lastAdmissionId);
    if (running.isPresent()) {
      long generation = running.get().generation();
      call("session.interrupt", params().put("execution_generation", generation), report);
    } else if (!waiting.isEmpty()) {
      call("prompt.cancel", params().put("admission_id", waiting), report);
    } else {
      later(callback)
          .accept(
              stream.isSubscribed() ? new CallResult.Ok<>(false) : new CallResult.NeverSent<>());
    }
  }

  @Override
  public void answer(
      Request request, Request.Answer answer, Consumer<CallResult<Boolean>> callback) {
    if (!stream.isSubscribed()) {
      later(callback).accept(new CallResult.NeverSent<>());
    } else if (CanonicalRequests.owns(request)) {
      new CanonicalRequests(link, params()).answer(request, answer, later(callback));
    } else {
      // "request.answer" would reach the standalone handler, which knows nothing of this request.
      serverRequests.respond(request, answer, later(callback));
    }
  }

  @Override
  public void isRunning(Consumer<CallResult<Boolean>> callback) {
    call(
        "session.resume",
        params().put("omit_messages", true),
        result -> callback.accept(result.map(CanonicalSnapshotParser::isBusy)));
  }

  @Override
  public String model() {
    return model;
  }

  @Override
  public ChatCommands commands() {
    Optional<Long> execution = turn.queue().first(Stage.RUNNING).map(Admission::generation);
    return new CanonicalChatCommands(gateway, this, execution, name -> model = name);
  }

  @Override
  public Uploads uploads() {
    return new CanonicalUploads(gateway, this);
  }

  @Override
  public ObjectNode params() {
    return gateway.profile().scope(HermesJson.session(stream.sessionId()));
  }

  @Override
  public void call(String method, JsonNode params, Consumer<CallResult<JsonNode>> callback) {
    if (stream.isSubscribed()) {
      link.call(method, params, callback);
    } else {
      later(callback).accept(new CallResult.NeverSent<>());
    }
  }

  private <T> Consumer<T> later(Consumer<T> callback) {
    return value -> gateway.loop().execute(() -> callback.accept(value));
  }
}
