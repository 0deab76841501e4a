package wakeline.hermes.chat.common;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import wakeline.chat.model.Entry;
import wakeline.chat.model.Todo;
import wakeline.chat.model.Usage;
import wakeline.io.Json;

class ToolCallParserTest {

  private static JsonNode json(String text) {
    return Json.parse(text.replace('\'', '"'));
  }

  @Test
  void aCompletionReadsAsTextForPeople() {
    JsonNode payload =
        json(
            """
            {'tool_id': '7', 'name': 'terminal', 'args': {'timeout': 5, 'env': null, 'command': 'a\\nb'},
             'duration_s': 0.0002, 'result': {'output': 'oops\\n', 'exit_code': 2, 'error': null}}
            """);

    assertThat(ToolCallParser.fromEvent(payload, false))
        .isEqualTo(
            new Entry.Tool(
                "7",
                "terminal",
                "",
                false,
                "command:\n  a\n  b\ntimeout: 5",
                "oops\nExit code 2",
                true,
                Duration.ofMillis(1),
                List.of()));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "{'result': {'output': 'error', 'exit_code': 0, 'error': null}} | false",
        "{'result': {'success': true, 'error': ''}} | false",
        "{'result': 'No errors'} | false",
        "{} | false",
        "{'result': {'error': 'File not found'}} | true",
        "{'result': {'success': false}} | true",
        "{'result': 'Error executing tool'} | true",
        "{'result': 'no', 'is_error': true} | true"
      })
  void aFailureIsToldFromAResultThatOnlyMentionsOne(String payload, boolean failed) {
    assertThat(ToolCallParser.fromEvent(json(payload), false).failed()).isEqualTo(failed);
  }

  @Test
  void aHugeResultIsCutAndSaysSo() {
    JsonNode payload = Json.object().put("result", "x".repeat(16_500));

    assertThat(ToolCallParser.fromEvent(payload, false).result())
        .endsWith("x\n… and 500 more characters");
  }

  @Test
  void aPartialUpdateIsNoListButItsResultIs() {
    JsonNode merge =
        json("{'name': 'todo_list', 'args': {'merge': true, 'todos': [{'content': 'b'}]}}");
    String result = json("{'todos': [{'content': 'a', 'status': 'completed'}]}").toString();

    assertThat(ToolCallParser.fromStored(merge, Json.object(), "").todos()).isEmpty();
    assertThat(ToolCallParser.fromStored(merge, Json.object(), result).todos())
        .containsExactly(new Todo("a", Todo.State.COMPLETED));
  }

  @Test
  void aDeferredToolShowsUnderItsOwnName() {
    String arguments =
        json("{'calls': [{'name': 'cronjob', 'arguments': {'name': 'x'}}]}").toString();
    var function = Json.object().put("name", "tool_call").put("arguments", arguments);

    Entry.Tool tool = ToolCallParser.fromStored(Json.object(), function, "{}");

    assertThat(List.of(tool.name(), tool.arguments())).containsExactly("cronjob", "name: x");
  }

  @Test
  void aCallOfAToolThatDoesNotExistHasFailed() {
    String result = "Tool 'todo_list' does not exist. Available tools: terminal";

    assertThat(
            ToolCallParser.fromStored(json("{'name': 'todo_list'}"), Json.object(), result)
                .failed())
        .isTrue();
  }

  @Test
  void usageIsReadAsFarAsItIsSent() {
    assertThat(
            TurnEventParser.usageIn(
                json(
                    "{'usage': {'total': 9, 'context_used': 4, 'context_max': 8, 'cost_usd': 0.5}}")))
        .isEqualTo(new Usage(4, 8, 9, 0.5));
    assertThat(
            TurnEventParser.usageIn(
                json("{'usage': {'total': 0, 'context_max': 8, 'cost_usd': NaN}}")))
        .isEqualTo(Usage.UNKNOWN);
  }
}
