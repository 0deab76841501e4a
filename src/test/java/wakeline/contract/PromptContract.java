package wakeline.contract;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Approvals and questions, answered in the form in which they come. */
interface PromptContract extends Contract {
  @ParameterizedTest
  @CsvSource({"once, The command ran.", "deny, The command was not run."})
  default void anApprovalDecidesWhetherTheCommandRuns(String choice, String conclusion) {
    ContractChat chat = gateway().ask("delete it");
    JsonNode prompt = chat.prompt("approval");
    assertThat(prompt.has("id")).isEqualTo(GatewayUnderTest.takesServerRequests(chat.client()));
    assertThat(prompt.at("/params/session_id").asText()).isEqualTo(chat.liveId());
    JsonNode details = prompt.at(prompt.has("id") ? "/params" : "/params/payload");
    assertThat(details.path("command").asText()).startsWith("rm -rf ");
    assertThat(details.path("description").asText()).isNotEmpty();

    if (prompt.has("id")) {
      assertThat(each(details.path("choices"), "")).contains("once", "deny");
      assertThat(details.path("request_id").asText()).isNotEmpty();
      respond(chat, prompt, Map.of("choice", choice));
    } else {
      var answer = Map.of("session_id", chat.liveId(), "choice", choice);
      assertThat(chat.client().result("approval.respond", answer).path("resolved").asInt()).isOne();
    }

    // The completion holds only what follows the last tool; the deltas hold everything.
    assertThat(chat.completion().path("text").asText()).isEqualTo(conclusion);
    assertThat(chat.streamed()).isEqualTo("Let me check.\n\n" + conclusion);
    JsonNode started = chat.payload("tool.start");
    assertThat(started.path("name").asText()).isEqualTo("terminal");
    assertThat(started.path("context").asText()).contains("rm -rf");
    assertThat(chat.payload("tool.complete").path("tool_id").asText())
        .isNotEmpty()
        .isEqualTo(started.path("tool_id").asText());
    JsonNode rows = chat.resumeIdle().path("messages");
    assertThat(each(rows, "/role")).containsExactly("user", "assistant", "tool", "assistant");
    assertThat(rows.at("/2/name").asText()).isEqualTo("terminal");
  }

  @ParameterizedTest
  @CsvSource({"0, red", "1, blue"})
  default void aQuestionTakesAChoiceAsItWasOffered(int index, String colour) {
    ContractChat chat = gateway().ask("ask me");
    JsonNode prompt = chat.prompt("clarify");
    assertThat(prompt.has("id")).isEqualTo(GatewayUnderTest.takesServerRequests(chat.client()));
    boolean batch = prompt.path("params").has("questions");
    JsonNode question =
        prompt.at(batch ? "/params/questions/0" : prompt.has("id") ? "/params" : "/params/payload");
    assertThat(question.path("question").asText()).isEqualTo("Which colour?");
    assertThat(question.path("choices")).hasSize(2);
    // A gateway may add "(Recommended)" to a choice, and takes it off the answer again.
    String offered = question.path("choices").path(index).asText();
    assertThat(offered).startsWith(colour);

    if (batch) {
      respond(chat, prompt, Map.of("answers", Map.of(question.path("qid").asText(), offered)));
    } else if (prompt.has("id")) {
      respond(chat, prompt, Map.of("answer", offered));
    } else {
      chat.client()
          .result(
              "clarify.respond",
              Map.of("request_id", question.path("request_id").asText(), "answer", offered));
    }
    assertThat(chat.completion().path("text").asText()).isEqualTo("You chose " + colour + ".");
  }

  @Test
  default void anInterruptWithdrawsAnApproval() {
    ContractChat chat = gateway().ask("delete it");
    JsonNode prompt = chat.prompt("approval");
    chat.interrupt();
    assertThat(chat.completion().path("status").asText()).isEqualTo("interrupted");

    if (prompt.has("id")) {
      JsonNode cancel = chat.payload("request.cancel");
      assertThat(cancel.path("id")).isEqualTo(prompt.path("id"));
      assertThat(cancel.path("method").asText()).isEqualTo("approval");
      assertThat(cancel.path("reason").asText()).isEqualTo("interrupted");
      assertThat(denyByCall(chat, prompt)).isEqualTo("expired");
    } else {
      var answer = Map.of("session_id", chat.liveId(), "choice", "deny");
      assertThat(chat.client().result("approval.respond", answer)).hasToString("{\"resolved\":0}");
    }
  }

  @Test
  default void anApprovalOutlivesItsSocket() {
    ContractChat dropped = gateway().ask("delete it");
    JsonNode prompt = dropped.prompt("approval");
    ContractChat chat = gateway().reconnect(dropped);
    JsonNode snapshot = chat.resume();
    assertThat(snapshot.path("running").asBoolean()).isTrue();
    assertThat(snapshot.at("/inflight/assistant").asText()).isEqualTo("Let me check.");

    if (prompt.has("id")) {
      assertThat(snapshot.path("status").asText()).isEqualTo("waiting");
      assertThat(snapshot.path("open_requests")).hasSize(1);
      for (String field : List.of("id", "method", "params")) {
        assertThat(snapshot.at("/open_requests/0/" + field)).isEqualTo(prompt.path(field));
      }
      assertThat(denyByCall(chat, prompt)).isEqualTo("ok");
      assertThat(denyByCall(chat, prompt)).isEqualTo("expired");
    } else {
      chat.client()
          .result("approval.respond", Map.of("session_id", chat.liveId(), "choice", "deny"));
    }
    assertThat(chat.completion().path("text").asText()).isEqualTo("The command was not run.");
    assertThat(chat.resumeIdle().path("open_requests")).isEmpty();
  }

  private static void respond(ContractChat chat, JsonNode request, Map<String, ?> result) {
    chat.client().send(Map.of("jsonrpc", "2.0", "id", request.path("id"), "result", result));
  }

  /** Denies through {@code request.answer}, which unlike a response frame is acknowledged. */
  private static String denyByCall(ContractChat chat, JsonNode request) {
    var answer = Map.of("id", request.path("id"), "result", Map.of("choice", "deny"));
    return chat.client().result("request.answer", answer).path("status").asText();
  }
}
