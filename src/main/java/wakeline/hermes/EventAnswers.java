package wakeline.hermes;

import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import wakeline.chat.Request;
import wakeline.chat.Request.Choice;
import wakeline.link.CallResult;
import wakeline.link.JsonRpcGatewayClient;

/** Answers {@link EventPrompts}. A result is false if the request was no longer waiting. */
record EventAnswers(
    JsonRpcGatewayClient link,
    String liveId,
    EventPrompts prompts,
    UnconfirmedApproval unconfirmed,
    BooleanSupplier attached) {

  void answer(Request request, Request.Answer answer, Consumer<CallResult<Boolean>> caller) {
    Consumer<CallResult<Boolean>> done =
        outcome -> {
          if (outcome instanceof CallResult.Ok) {
            prompts.settled(request.id());
          }
          caller.accept(outcome);
        };
    switch (answer) {
      case Request.Decision(Choice choice) when choice == Choice.DENY ->
          decide(request, choice, done);
      case Request.Decision(Choice choice) -> approve(request, choice, done);
      case Request.Picks(List<List<String>> picks) ->
          respond("clarify.respond", request, "answer", String.join(", ", picks.getFirst()), done);
      case Request.Disclosure(String value) when ((Request.Secret) request).isSudo() ->
          respond("sudo.respond", request, "password", value, done);
      case Request.Disclosure(String value) ->
          respond("secret.respond", request, "value", value, done);
    }
  }

  /**
   * A yes goes to whichever command is waiting, and nothing tells a socket that it has lost the
   * chat's events. So the stored rows are read first; that takes time, so the link is proved again.
   */
  private void approve(Request request, Choice choice, Consumer<CallResult<Boolean>> done) {
    prompts.recheck(
        () ->
            link.ping(
                ack -> {
                  if (ack.filter(link::isFresh).isPresent() && attached.getAsBoolean()) {
                    decide(request, choice, done);
                  } else {
                    done.accept(new CallResult.NeverSent<>());
                  }
                }));
  }

  private void decide(Request request, Choice choice, Consumer<CallResult<Boolean>> done) {
    Optional<Request> now = prompts.find(request.id());
    if (now.isEmpty()) {
      done.accept(new CallResult.Ok<>(false));
    } else if (choice != Choice.DENY && unconfirmed.isPending()) {
      done.accept(
          new CallResult.Rejected<>(
              0, "Wakeline is checking whether your last answer arrived. Try again in a moment."));
    } else if (now.get() instanceof Request.Approval it && it.choices().contains(choice)) {
      String toolId = prompts.toolOf(request.id());
      link.call(
          "approval.respond",
          Json.session(liveId).put("choice", RequestFormats.word(choice)),
          outcome -> {
            if (outcome instanceof CallResult.MayHaveArrived && choice != Choice.DENY) {
              // Of two Allows for one command, one would be left over for the next.
              prompts.settled(request.id());
            }
            if (choice != Choice.DENY) {
              unconfirmed.answered(liveId, toolId, outcome);
            }
            done.accept(outcome.map(reply -> reply.path("resolved").asInt() > 0));
          });
      if (choice != Choice.DENY) {
        unconfirmed.written(liveId, toolId);
      }
    } else {
      done.accept(new CallResult.Rejected<>(0, "Another command may be the one waiting now."));
    }
  }

  private void respond(
      String method,
      Request request,
      String field,
      String value,
      Consumer<CallResult<Boolean>> done) {
    link.call(
        method,
        Json.object().put("request_id", EventPrompts.wireId(request)).put(field, value),
        outcome ->
            done.accept(
                outcome instanceof CallResult.Rejected<?> no && no.code() == ErrorCodes.NOT_NOW
                    ? new CallResult.Ok<>(false)
                    : outcome.map(reply -> !Json.text(reply, "status").equals("expired"))));
  }
}
