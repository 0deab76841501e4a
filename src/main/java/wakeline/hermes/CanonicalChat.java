package wakeline.hermes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import wakeline.chat.ChatIds;
import wakeline.chat.Controls;
import wakeline.chat.Enclosure;
import wakeline.chat.Receipts.Stage;
import wakeline.chat.RemoteChat;
import wakeline.chat.Request;
import wakeline.chat.TurnEvent;
import wakeline.chat.Uploads;
import wakeline.hermes.Admissions.Admission;
import wakeline.link.CallResult;
import wakeline.link.JsonRpcGatewayClient;

/**
 * One chat on the listener inside {@code hermes gateway}. It has one id for good, and its prompts
 * wait in a durable queue that takes each submission id once.
 */
final class CanonicalChat implements RemoteChat, SessionCalls {
  /** With {@code gui}, the agent gets tools that only the official window can serve. */
  private static final String SOURCE = "tui";

  private final HermesChatGateway gateway;
  private final JsonRpcGatewayClient link;
  private final CanonicalRuntime runtime;
  private final ServerRequests serverRequests;
  private final CanonicalTurn turn = new CanonicalTurn();
  private final CanonicalFeed feed;
  private String lastAdmitted = "";
  private String model = "";

  /** The last id that the gateway had dropped, so that a new chat is not made under it again. */
  private String dropped = "";

  CanonicalChat(HermesChatGateway gateway, Consumer<TurnEvent> events) {
    this.gateway = gateway;
    this.link = gateway.link();
    this.runtime = gateway.runtime();
    this.serverRequests = new ServerRequests(link, /* declines= */ false);
    this.feed = new CanonicalFeed(gateway, turn, serverRequests, events);
  }

  @Override
  public void attach(String chatId, ChatIds ids, Consumer<Attachment> caller) {
    gateway.router().beginAttach();
    Consumer<Attachment> done =
        attachment -> {
          gateway.router().endAttach();
          caller.accept(attachment);
        };
    Consumer<CallResult<JsonNode>> opened = outcome -> opened(ids, outcome, done);
    runtime.whenDescribed(
        ids.exists() ? () -> resume(ids, opened) : () -> create(chatId, opened), opened);
  }

  private void resume(ChatIds ids, Consumer<CallResult<JsonNode>> done) {
    ObjectNode params = Json.session(ids.stored()).put("display_projection", true);
    // Early builds ignore that parameter, and their snapshot would read as an empty chat.
    runtime.callRequired(
        "session.resume",
        gateway.profile().scope(params),
        snapshot -> snapshot.path("display_messages").isArray(),
        done);
  }

  private void create(String chatId, Consumer<CallResult<JsonNode>> done) {
    ObjectNode params = Json.object();
    if (runtime.createTakes("request_id")) {
      // Hermes derives the session from this id, so a lost reply leaves no second one behind.
      params.put("request_id", chatId + dropped);
    }
    if (runtime.createTakesSource(SOURCE)) {
      params.put("source", SOURCE);
    }
    runtime.callRequired("session.create", gateway.profile().scope(params), done);
  }

  private void opened(ChatIds ids, CallResult<JsonNode> outcome, Consumer<Attachment> done) {
    switch (Refusals.reason(outcome)) {
      case Refusals.NOT_FOUND -> {
        dropped = ids.stored();
        done.accept(new Gone());
      }
      case Refusals.DENIED -> done.accept(new Impossible("This sign-in may not open this chat."));
      case Refusals.OTHER_PROFILE ->
          done.accept(new Impossible("The gateway does not serve this profile to this sign-in."));
      case Refusals.DRAINING -> done.accept(new Postponed("The gateway is restarting."));
      default -> SessionFinder.report(outcome, result -> found(result, done), done);
    }
  }

  private void found(JsonNode result, Consumer<Attachment> done) {
    model = Json.text(result.path("info"), "model");
    feed.catchUp(
        result,
        caughtUp ->
            done.accept(
                caughtUp
                    ? new Attached(
                        CanonicalSnapshots.read(result, turn, serverRequests.openIn(result)))
                    : new Postponed("")));
  }

  @Override
  public boolean hearsEverything() {
    return true;
  }

  @Override
  public boolean keepsReceipts() {
    return true;
  }

  @Override
  public void submit(
      String text, List<Enclosure> files, String submissionId, Consumer<Submission> done) {
    if (!feed.isSubscribed()) {
      later(done).accept(new NotTaken());
      return;
    }
    runtime.callRequired(
        "prompt.submit",
        CanonicalUploads.prompt(params().put("submission_id", submissionId), text, files),
        outcome -> done.accept(submission(outcome)));
  }

  private Submission submission(CallResult<JsonNode> outcome) {
    return switch (outcome) {
      case CallResult.Ok(JsonNode reply) when reply.path("voice_stopped").booleanValue() ->
          new Refused("Hermes took this as the word to end its voice chat.");
      case CallResult.Ok(JsonNode receipt) -> {
        lastAdmitted = Json.text(receipt, "admission_id");
        // Even an idle chat answers "queued", so only the queue tells whose turn is next.
        boolean next =
            turn.admissions().isLedBy(lastAdmitted)
                && turn.admissions().first(Stage.LOST).isEmpty();
        yield new Accepted(!next);
      }
      case CallResult.NeverSent<?> _ -> new NotTaken();
      case CallResult.MayHaveArrived<?> _ -> new Unknown();
      case CallResult.Rejected<?> no when no.code() == HermesProtocol.UNKNOWN_METHOD ->
          new Refused(no.message());
      case CallResult.Rejected<?> no ->
          switch (Refusals.reason(no)) {
            case Refusals.NOT_FOUND, Refusals.BUSY, Refusals.QUEUE_FULL, Refusals.DRAINING ->
                new NotTaken();
            // A commit can land and still report a failure.
            case Refusals.NO_STORAGE -> new Unknown();
            default ->
                no.code() == ErrorCodes.INTERNAL
                    ? new Unknown()
                    : new Refused("The gateway refused this (" + no.message() + ").");
          };
    };
  }

  /** Names the turn that the user saw, so a Stop that comes late cannot hit the next one. */
  @Override
  public void interrupt(Consumer<CallResult<Boolean>> done) {
    Consumer<CallResult<JsonNode>> report =
        outcome -> done.accept(Refusals.falseIfStale(outcome.map(_ -> true)));
    Optional<Admission> running = turn.admissions().first(Stage.RUNNING);
    String waiting = turn.admissions().first(Stage.QUEUED).map(Admission::id).orElse(lastAdmitted);
    if (running.isPresent()) {
      long generation = running.get().generation();
      call("session.interrupt", params().put("execution_generation", generation), report);
    } else if (!waiting.isEmpty()) {
      call("prompt.cancel", params().put("admission_id", waiting), report);
    } else {
      later(done)
          .accept(feed.isSubscribed() ? new CallResult.Ok<>(false) : new CallResult.NeverSent<>());
    }
  }

  @Override
  public void answer(Request request, Request.Answer answer, Consumer<CallResult<Boolean>> done) {
    if (!feed.isSubscribed()) {
      later(done).accept(new CallResult.NeverSent<>());
    } else if (CanonicalPrompts.made(request)) {
      new CanonicalPrompts(link, params()).answer(request, answer, later(done));
    } else {
      // "request.answer" would reach the standalone handler, which knows nothing of this request.
      serverRequests.respond(request, answer, later(done));
    }
  }

  @Override
  public void isRunning(Consumer<CallResult<Boolean>> done) {
    call(
        "session.resume",
        params().put("omit_messages", true),
        outcome -> done.accept(outcome.map(CanonicalSnapshots::isBusy)));
  }

  @Override
  public String model() {
    return model;
  }

  @Override
  public Controls controls() {
    Optional<Long> execution = turn.admissions().first(Stage.RUNNING).map(Admission::generation);
    return new CanonicalControls(gateway, this, execution, name -> model = name);
  }

  @Override
  public Uploads uploads() {
    return new CanonicalUploads(gateway, this);
  }

  @Override
  public ObjectNode params() {
    return gateway.profile().scope(Json.session(feed.sessionId()));
  }

  @Override
  public void call(String method, JsonNode params, Consumer<CallResult<JsonNode>> done) {
    if (feed.isSubscribed()) {
      link.call(method, params, done);
    } else {
      later(done).accept(new CallResult.NeverSent<>());
    }
  }

  private <T> Consumer<T> later(Consumer<T> done) {
    return value -> gateway.loop().execute(() -> done.accept(value));
  }
}
