package wakeline.hermes.chat.common;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.chat.model.Entry;
import wakeline.chat.model.TurnEnding;
import wakeline.chat.model.TurnEvent;
import wakeline.io.Json;

class TurnEventParserTest {

  @ParameterizedTest
  @CsvSource({
    "status, complete, ANSWERED",
    "status, error, FAILED",
    "status, interrupted, STOPPED",
    "outcome, failed, FAILED",
    "outcome, cancelled, STOPPED"
  })
  void anEndIsReadInEitherBuildsWords(String field, String word, TurnEnding ending) {
    assertThat(TurnEventParser.parse("message.complete", Json.object().put(field, word)))
        .contains(new TurnEvent.Ended(ending, ""));
  }

  @Test
  void aToolIsReadUnderItsEarlyFieldNames() {
    assertThat(
            TurnEventParser.parse(
                "tool.start", Json.object().put("tool_call_id", "7").put("tool_name", "terminal")))
        .contains(new TurnEvent.ToolUsed(new Entry.Tool("7", "terminal", "", true)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "⚠️ No reply: the model returned empty content after retries.",
        "explainer.no_reply_prefixexplainer.empty_response"
      })
  void aTurnThatCompletesWithoutAnAnswerHasFailed(String text) {
    var payload = Json.object().put("status", "complete").put("text", text);

    var ended = (TurnEvent.Ended) TurnEventParser.parse("message.complete", payload).orElseThrow();

    assertThat(ended.ending()).isEqualTo(TurnEnding.FAILED);
  }
}
