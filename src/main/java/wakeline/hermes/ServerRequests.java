package wakeline.hermes;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import wakeline.chat.Request;
import wakeline.chat.TurnEvent;
import wakeline.link.CallResult;
import wakeline.link.JsonRpcGatewayClient;

/**
 * Approvals and questions as JSON-RPC requests from the gateway, which lists the open ones.
 *
 * @param declines whether a request that Wakeline cannot show is answered with an error, so that
 *     the turn goes on. On the canonical listener that would end it for the other clients too.
 */
record ServerRequests(JsonRpcGatewayClient link, boolean declines) {

  /** Reads a request. It is empty for one that Wakeline cannot show. */
  Optional<Request> receive(JsonNode frame) {
    String id = frame.path("id").asText();
    JsonNode params = frame.path("params");
    return switch (Json.text(frame, "method")) {
      case "approval" -> Optional.of(RequestFormats.approval(id, params));
      case "clarify" -> Optional.of(RequestFormats.questions(id, params));
      case "sudo" -> Optional.of(RequestFormats.sudo(id, params));
      case "secret" -> Optional.of(RequestFormats.secret(id, params));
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
        .put("code", HermesProtocol.UNKNOWN_METHOD)
        .put("message", "not supported by this client");
    link.send(decline.toString());
  }

  List<Request> openIn(JsonNode snapshot) {
    return snapshot
        .path("open_requests")
        .valueStream()
        .flatMap(it -> receive(it).stream())
        .toList();
  }

  static TurnEvent cancelled(JsonNode payload) {
    return new TurnEvent.Withdrawn(
        Json.text(payload, "id"), !Json.text(payload, "reason").equals("resolved"));
  }

  /** Answers by a call, because nothing acknowledges a response frame. */
  void answer(Request request, Request.Answer answer, Consumer<CallResult<Boolean>> done) {
    link.call(
        "request.answer",
        Json.object().put("id", request.id()).set("result", result(request, answer)),
        outcome -> {
          if (outcome instanceof CallResult.Rejected<?> no
              && no.code() == HermesProtocol.UNKNOWN_METHOD) {
            respond(request, answer, done);
          } else {
            done.accept(outcome.map(reply -> Json.text(reply, "status").equals("ok")));
          }
        });
  }

  /** Without that call, the best evidence is a pong that was asked for after the response. */
  void respond(Request request, Request.Answer answer, Consumer<CallResult<Boolean>> done) {
    String frame =
        HermesProtocol.envelope()
            .put("id", request.id())
            .set("result", result(request, answer))
            .toString();
    if (link.send(frame)) {
      link.call("gateway.ping", Json.object(), outcome -> done.accept(outcome.map(_ -> true)));
    } else {
      done.accept(new CallResult.NeverSent<>());
    }
  }

  private static ObjectNode result(Request request, Request.Answer answer) {
    ObjectNode result = Json.object();
    switch (answer) {
      case Request.Decision(Request.Choice choice) ->
          result.put("choice", RequestFormats.word(choice));
      case Request.Disclosure(String value) -> result.put("value", value);
      case Request.Picks(List<List<String>> picks) -> {
        List<Request.Question> questions = ((Request.Questions) request).questions();
        if (questions.getFirst().id().isEmpty()) {
          return result.put(
              "answer", RequestFormats.answer(questions.getFirst(), picks.getFirst()));
        }
        ObjectNode answers = result.putObject("answers");
        for (int i = 0; i < questions.size(); i++) {
          answers.put(
              questions.get(i).id(),
              picks.get(i).isEmpty()
                  ? null
                  : RequestFormats.answer(questions.get(i), picks.get(i)));
        }
      }
    }
    return result;
  }
}
