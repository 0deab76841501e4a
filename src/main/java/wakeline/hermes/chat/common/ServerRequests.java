package wakeline.hermes.chat.common;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import wakeline.chat.model.Request;
import wakeline.hermes.wire.ErrorCodes;
import wakeline.hermes.wire.HermesProtocol;
import wakeline.io.Json;
import wakeline.link.CallResult;
import wakeline.link.JsonRpcGatewayClient;

/**
 * Reads and answers the approvals and questions that the gateway sends as JSON-RPC requests.
 *
 * @param declines whether a request that Wakeline cannot show is answered with an error, so that
 *     the turn goes on. On the canonical listener that would end it for the other clients too.
 */
public record ServerRequests(JsonRpcGatewayClient link, boolean declines) {

  /** Returns nothing for a request that Wakeline cannot show. */
  Optional<Request> receive(JsonNode frame) {
    String id = frame.path("id").asText();
    JsonNode params = frame.path("params");
    return switch (Json.text(frame, "method")) {
      case "approval" -> Optional.of(RequestFormat.approval(id, params));
      case "clarify" -> Optional.of(RequestFormat.questions(id, params));
      case "sudo" -> Optional.of(RequestFormat.sudo(id, params));
      case "secret" -> Optional.of(RequestFormat.secret(id, params));
      default -> {
        if (declines) {
          decline(id);
        }
        yield Optional.empty();
      }
    };
  }

  private void decline(String id) {
    ObjectNode decline = HermesProtocol.envelope().put("id", id);
    decline
        .putObject("error")
        .put("code", ErrorCodes.UNKNOWN_METHOD)
        .put("message", "not supported by this client");
    link.send(decline.toString());
  }

  public List<Request> openIn(JsonNode snapshot) {
    return snapshot
        .path("open_requests")
        .valueStream()
        .flatMap(it -> receive(it).stream())
        .toList();
  }

  /** Answers by a call, because nothing acknowledges a response frame. */
  public void answer(
      Request request, Request.Answer answer, Consumer<CallResult<Boolean>> callback) {
    link.call(
        "request.answer",
        Json.object().put("id", request.id()).set("result", result(request, answer)),
        result -> {
          if (CallResults.hasCode(result, ErrorCodes.UNKNOWN_METHOD)) {
            respond(request, answer, callback);
          } else {
            callback.accept(result.map(reply -> Json.text(reply, "status").equals("ok")));
          }
        });
  }

  /** Answers by a response frame. The reply to a ping that follows it shows that it arrived. */
  public void respond(
      Request request, Request.Answer answer, Consumer<CallResult<Boolean>> callback) {
    String frame =
        HermesProtocol.envelope()
            .put("id", request.id())
            .set("result", result(request, answer))
            .toString();
    if (link.send(frame)) {
      link.call("gateway.ping", Json.object(), result -> callback.accept(result.map(_ -> true)));
    } else {
      callback.accept(new CallResult.NeverSent<>());
    }
  }

  private static ObjectNode result(Request request, Request.Answer answer) {
    ObjectNode result = Json.object();
    switch (answer) {
      case Request.ApprovalAnswer(Request.Choice choice) ->
          result.put("choice", RequestFormat.wireName(choice));
      case Request.SecretAnswer(String value) -> result.put("value", value);
      case Request.QuestionAnswers(List<List<String>> picks) -> {
        List<Request.Question> questions = ((Request.Questions) request).questions();
        if (questions.getFirst().id().isEmpty()) {
          return result.put("answer", RequestFormat.answer(questions.getFirst(), picks.getFirst()));
        }
        ObjectNode answers = result.putObject("answers");
        for (int i = 0; i < questions.size(); i++) {
          answers.put(
              questions.get(i).id(),
              picks.get(i).isEmpty() ? null : RequestFormat.answer(questions.get(i), picks.get(i)));
        }
      }
    }
    return result;
  }
}
