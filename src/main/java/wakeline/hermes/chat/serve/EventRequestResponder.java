package wakeline.hermes.chat.serve;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import wakeline.chat.model.Request;
import wakeline.chat.model.Request.Choice;
import wakeline.hermes.chat.common.CallResults;
import wakeline.hermes.chat.common.ChatSession;
import wakeline.hermes.chat.common.RequestFormat;
import wakeline.hermes.wire.ErrorCodes;
import wakeline.hermes.wire.HermesProtocol;
import wakeline.io.Json;
import wakeline.link.CallResult;
import wakeline.link.JsonRpcGatewayClient;

/**
 * Answers the requests of an {@link EventRequestTracker}. False means that one had stopped waiting.
 */
record EventRequestResponder(
    ChatSession session,
    String liveId,
    EventRequestTracker requests,
    UnconfirmedApproval unconfirmed) {

  void answer(Request request, Request.Answer answer, Consumer<CallResult<Boolean>> caller) {
    Consumer<CallResult<Boolean>> callback =
        result -> {
          if (result instanceof CallResult.Ok) {
            requests.settled(request.id());
          }
          caller.accept(result);
        };
    switch (answer) {
      case Request.ApprovalAnswer(Choice choice) when choice == Choice.DENY ->
          decide(request, choice, callback);
      case Request.ApprovalAnswer(Choice choice) -> approve(request, choice, callback);
      case Request.QuestionAnswers(List<List<String>> picks) ->
          respond(
              "clarify.respond", request, "answer", String.join(", ", picks.getFirst()), callback);
      case Request.SecretAnswer(String value) when ((Request.Secret) request).isSudo() ->
          respond("sudo.respond", request, "password", value, callback);
      case Request.SecretAnswer(String value) ->
          respond("secret.respond", request, "value", value, callback);
    }
  }

  /**
   * An Allow goes to whichever command is waiting, and a socket is not notified when it loses the
   * chat's events. So the stored rows are read first. That takes time, so a ping follows.
   */
  private void approve(Request request, Choice choice, Consumer<CallResult<Boolean>> callback) {
    JsonRpcGatewayClient link = session.socket().link();
    requests.recheck(
        () ->
            link.ping(
                ack -> {
                  if (ack.filter(link::isFresh).isPresent() && session.isAttached()) {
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
      sendDecision(request, choice, callback);
    } else {
      callback.accept(new CallResult.Failed<>("Another command may be the one waiting now."));
    }
  }

  private void sendDecision(
      Request request, Choice choice, Consumer<CallResult<Boolean>> callback) {
    boolean allows = choice != Choice.DENY;
    String toolId = requests.toolOf(request.id());
    session
        .socket()
        .call(
            "approval.respond",
            HermesProtocol.session(liveId).put("choice", RequestFormat.wireName(choice)),
            result -> {
              if (allows) {
                if (result instanceof CallResult.MayHaveArrived) {
                  // A second Allow for this command could be applied to the next one.
                  requests.settled(request.id());
                }
                unconfirmed.answered(liveId, toolId, result);
              }
              callback.accept(result.map(reply -> reply.path("resolved").asInt() > 0));
            });
    if (allows) {
      unconfirmed.written(liveId, toolId);
    }
  }

  private void respond(
      String method,
      Request request,
      String field,
      String value,
      Consumer<CallResult<Boolean>> callback) {
    session
        .socket()
        .call(
            method,
            Json.object().put("request_id", EventRequestTracker.wireId(request)).put(field, value),
            result ->
                callback.accept(
                    CallResults.hasCode(result, ErrorCodes.NOT_NOW)
                        ? new CallResult.Ok<>(false)
                        : result.map(reply -> !Json.text(reply, "status").equals("expired"))));
  }
}
