package wakeline.hermes.chat.canonical;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import wakeline.chat.model.Receipts;
import wakeline.chat.model.Request;
import wakeline.chat.model.TurnEvent;
import wakeline.hermes.chat.common.CallResults;
import wakeline.hermes.chat.common.RequestFormat;
import wakeline.hermes.chat.common.SessionClient;
import wakeline.hermes.wire.ErrorReasons;
import wakeline.io.Json;
import wakeline.link.CallResult;

/**
 * Reads and answers what a canonical chat asks by event: approvals, questions, and whether to
 * discard a lost turn. A request's id includes its execution's generation, which an answer must
 * name, so no answer can reach a later turn.
 */
record CanonicalRequests(SessionClient session) {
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
      // The event does not say whether someone answered or time ran out.
      case "approval.settled", "clarify.settled" ->
          Optional.of(new TurnEvent.Withdrawn(idOf(payload), true));
      default -> Optional.empty();
    };
  }

  static Request request(JsonNode prompt) {
    String kind = Json.text(prompt, "kind");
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

  /** The callback may run before this returns. */
  void answer(Request request, Request.Answer answer, Consumer<CallResult<Boolean>> callback) {
    String[] id = request.id().split(":", 3);
    ObjectNode params = session.params().put("execution_generation", Long.parseLong(id[1]));
    switch (answer) {
      case Request.ApprovalAnswer(Request.Choice choice) ->
          call(
              "approval.respond",
              params.put("prompt_id", id[2]).put("choice", RequestFormat.wireName(choice)),
              callback);
      case Request.QuestionAnswers(List<List<String>> picks) when id[0].equals(PROMPT) -> {
        Request.Question question = ((Request.Questions) request).questions().getFirst();
        String text = RequestFormat.answer(question, picks.getFirst());
        call("clarify.respond", params.put("prompt_id", id[2]).put("answer", text), callback);
      }
      case Request.QuestionAnswers(List<List<String>> picks)
          when picks.getFirst().equals(List.of(DISCARD)) ->
          call("prompt.resolve_unknown", params.put("admission_id", id[2]), callback);
      case Request.QuestionAnswers _, Request.SecretAnswer _ ->
          callback.accept(new CallResult.Failed<>("The chat waits until you choose to go on."));
    }
  }

  private void call(String method, JsonNode params, Consumer<CallResult<Boolean>> callback) {
    Function<JsonNode, Boolean> wasWaiting =
        it -> !Json.text(it, "status").equals("already_resolved");
    session.call(
        method,
        params,
        CallResults.falseIf(ErrorReasons.STALE, it -> it.map(wasWaiting), callback));
  }

  private static String idOf(JsonNode prompt) {
    return id(PROMPT, prompt.path("execution_generation").asLong(), Json.text(prompt, "prompt_id"));
  }

  private static String id(String kind, long generation, String name) {
    return kind + ":" + generation + ":" + name;
  }
}
