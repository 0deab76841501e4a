package wakeline.hermes.chat;

import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import wakeline.chat.model.Request;
import wakeline.chat.model.Request.Choice;
import wakeline.hermes.wire.ErrorCodes;
import wakeline.hermes.wire.HermesJson;
import wakeline.link.CallResult;
import wakeline.link.JsonRpcGatewayClient;

/** Answers {@link EventRequestTracker}. A result is false if the request was no longer waiting. */
record EventRequestResponder(
    JsonRpcGatewayClient link,
    String liveId,
    EventRequestTracker requests,
    UnconfirmedApproval unconfirmed,
    BooleanSupplier attached) {

  void answer(Request request, Request.Answer answer, Consumer<CallResult<Boolean>> caller) {
    Consumer<CallResult<Boolean>> callback =
        result -> {
          if (result instanceof CallResult.Ok) {
            requests.settled(request.id());
          }
          caller.accept(result);
        };
    switch (answer) {
      case Request.Decision(Choice choice) when choice == Choice.DENY ->
          decide(request, choice, callback);
      case Request.Decision(Choice choice) -> approve(request, choice, callback);
      case Request.Picks(List<List<String>> picks) ->
          respond(
              "clarify.respond", request, "answer", String.join(", ", picks.getFirst()), callback);
      case Request.Disclosure(String value) when ((Request.Secret) request).isSudo() ->
          respond("sudo.respond", request, "password", value, callback);
      case Request.Disclosure(String value) ->
          respond("secret.respond", request, "value", value, callback);
    }
  }

  /**
   * A yes goes to whichever command is waiting, and nothing tells a socket that it has lost the
   * chat's events. So the stored rows are read first; that takes time, so the link is proved again.
   */
  private void approve(Request request, Choice choice, Consumer<CallResult<Boolean>> callback) {
    requests.recheck(
        () ->
            link.ping(
                ack -> {
                  if (ack.filter(link::isFresh).isPresent() && attached.getAsBoolean()) {
                    decide(request, choice, callback);
                  } else {
                    callback.accept(new CallResult.NeverSent<>());
                  }
                }));
  }

  private void decide(Request request, Choice choice, Consumer<CallResult<Boolean>> callback) {
    Optional<Request> current = requests.find(request.id());
    if (current.isEmpty()) {
      callback.accept(new CallResult.Ok<>(false));
    } else if (choice != Choice.DENY && unconfirmed.isPending()) {
      callback.accept(
          new CallResult.Failed<>(
              "Wakeline is checking whether your last answer arrived. Try again in a moment."));
    } else if (current.get() instanceof Request.Approval it && it.choices().contains(choice)) {
      String toolId = requests.toolOf(request.id());
      link.call(
          "approval.respond",
          HermesJson.session(liveId).put("choice", RequestFormat.wireName(choice)),
          result -> {
            if (result instanceof CallResult.MayHaveArrived && choice != Choice.DENY) {
              // Of two Allows for one command, one would be left over for the next.
              requests.settled(request.id());
            }
            if (choice != Choice.DENY) {
              unconfirmed.answered(liveId, toolId, result);
            }
            callback.accept(result.map(reply -> reply.path("resolved").asInt() > 0));
          });
      if (choice != Choice.DENY) {
        unconfirmed.written(liveId, toolId);
      }
    } else {
      callback.accept(new CallResult.Failed<>("Another command may be the one waiting now."));
    }
  }

  private void respond(
      String method,
      Request request,
      String field,
      String value,
      Consumer<CallResult<Boolean>> callback) {
    link.call(
        method,
        HermesJson.object()
            .put("request_id", EventRequestTracker.wireId(request))
            .put(field, value),
        result ->
            callback.accept(
                result instanceof CallResult.Rejected<?> rejected
                        && rejected.code() == ErrorCodes.NOT_NOW
                    ? new CallResult.Ok<>(false)
                    : result.map(reply -> !HermesJson.text(reply, "status").equals("expired"))));
  }
}
