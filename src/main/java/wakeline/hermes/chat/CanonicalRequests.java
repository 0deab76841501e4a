package wakeline.hermes.chat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import wakeline.chat.model.Receipts;
import wakeline.chat.model.Request;
import wakeline.chat.model.TurnEvent;
import wakeline.hermes.wire.ErrorReasons;
import wakeline.hermes.wire.HermesJson;
import wakeline.link.CallResult;
import wakeline.link.JsonRpcGatewayClient;

/**
 * What a canonical chat asks the user by event: approvals, questions, and whether to let a lost
 * turn go. An answer must name both the thing asked and its execution, so a request's id holds both
 * and no answer can land on a later turn.
 *
 * @param session the parameters that name the chat
 */
record CanonicalRequests(JsonRpcGatewayClient link, ObjectNode session) {
  private static final String PROMPT = "prompt";
  private static final String LOST = "lost";
  private static final String DISCARD = "Go on without it";
  private static final int MAX_QUOTED_CHARS = 200;

  static boolean owns(Request request) {
    return request.id().startsWith(PROMPT + ":") || request.id().startsWith(LOST + ":");
  }

  static Optional<TurnEvent> read(String type, JsonNode payload) {
    return switch (type) {
      case "approval.request", "clarify.request" ->
          Optional.of(new TurnEvent.Asked(request(payload)));
      // It does not say whether someone answered or time ran out.
      case "approval.settled", "clarify.settled" ->
          Optional.of(new TurnEvent.Withdrawn(idOf(payload), true));
      default -> Optional.empty();
    };
  }

  static Request request(JsonNode prompt) {
    String kind = HermesJson.text(prompt, "kind");
    return switch (kind) {
      case "approval" -> RequestFormat.approval(idOf(prompt), prompt);
      case "clarify" -> RequestFormat.questions(idOf(prompt), prompt);
      default -> RequestFormat.unsupported(idOf(prompt), kind);
    };
  }

  static Receipts.LostTurn lost(PromptQueue.Admission admission) {
    String text = admission.text();
    String quote =
        text.codePointCount(0, text.length()) > MAX_QUOTED_CHARS
            ? text.substring(0, text.offsetByCodePoints(0, MAX_QUOTED_CHARS)) + "…"
            : text;
    var question =
        new Request.Question(
            "",
            "The gateway went down while it worked on “%s”, and may have done part of it."
                    .formatted(quote)
                + " It runs nothing more in this chat until you say so.",
            List.of(DISCARD),
            false);
    String id = id(LOST, admission.generation(), admission.id());
    return new Receipts.LostTurn(
        admission.submissionId(), text, new Request.Questions(id, List.of(question)));
  }

  /** May report before it returns. */
  void answer(Request request, Request.Answer answer, Consumer<CallResult<Boolean>> callback) {
    String[] id = request.id().split(":", 3);
    ObjectNode params = session.deepCopy().put("execution_generation", Long.parseLong(id[1]));
    switch (answer) {
      case Request.Decision(Request.Choice choice) ->
          call(
              "approval.respond",
              params.put("prompt_id", id[2]).put("choice", RequestFormat.wireName(choice)),
              callback);
      case Request.Picks(List<List<String>> picks) when id[0].equals(PROMPT) -> {
        Request.Question question = ((Request.Questions) request).questions().getFirst();
        String text = RequestFormat.answer(question, picks.getFirst());
        call("clarify.respond", params.put("prompt_id", id[2]).put("answer", text), callback);
      }
      case Request.Picks(List<List<String>> picks) when picks.getFirst().equals(List.of(DISCARD)) ->
          call("prompt.resolve_unknown", params.put("admission_id", id[2]), callback);
      case Request.Picks _, Request.Disclosure _ ->
          callback.accept(new CallResult.Failed<>("The chat waits until you choose to go on."));
    }
  }

  private void call(String method, JsonNode params, Consumer<CallResult<Boolean>> callback) {
    link.call(
        method,
        params,
        result ->
            callback.accept(
                ErrorReasons.falseIfStale(
                    result.map(
                        reply -> !HermesJson.text(reply, "status").equals("already_resolved")))));
  }

  private static String idOf(JsonNode prompt) {
    return id(
        PROMPT, prompt.path("execution_generation").asLong(), HermesJson.text(prompt, "prompt_id"));
  }

  private static String id(String kind, long generation, String name) {
    return kind + ":" + generation + ":" + name;
  }
}
