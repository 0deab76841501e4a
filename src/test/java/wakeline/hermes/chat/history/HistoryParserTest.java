package wakeline.hermes.chat.history;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import wakeline.chat.model.Entry;
import wakeline.chat.model.HistoryRow;
import wakeline.chat.model.HistoryRow.Mark;
import wakeline.io.Json;

/** The texts begin and end as those in the source of Hermes 0.19.0 and 0.22.2 do. */
class HistoryParserTest {
  private static final String SUMMARY =
      "[CONTEXT COMPACTION — REFERENCE ONLY] Earlier turns were compacted.\nThe story so far.\n\n"
          + "--- END OF CONTEXT SUMMARY — respond to the message below, not the summary above ---";
  private static final String JOB =
      "[IMPORTANT: You are running as a scheduled cron job. Respond with exactly \"[SILENT]\", or"
          + " say [SILENT] and nothing more.]";
  private static final String SKILL =
      "[IMPORTANT: The user has invoked the \"plan\" skill, indicating they want you to follow its"
          + " instructions. The full skill content is loaded below.]\n\n# Plan\n\n";
  private static final String INSTRUCTION =
      "The user has provided the following instruction alongside the skill invocation: ";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          STARTED | [IMPORTANT: Background process proc_1 completed (exit code 0).~Output:~a]~~b]
          STARTED | [IMPORTANT: 2 background processes completed. Read both.]~~one~~two
          STARTED | [Background process proc_1 heartbeat #2 — still running]
          STARTED | [ASYNC DELEGATION COMPLETE — d1]~A background subagent has finished.
          STARTED | [Continuing toward your standing goal]~Goal: tidy up
          STARTED | [Heartbeat — recurring instruction, fires every 5m]~Look at the queue
          STARTED | [/loop wakeup #3]~Recurring task: look
          STARTED | [System note: Your previous turn was interrupted mid-run.]~~count to 9
          NONE    | [System: The previous response was cut off by a network error mid-stream.]
          NONE    | [System: The active model for this chat has changed to small.]
          NONE    | [System: The user has cleared the personality overlay. Go on.]
          NONE    | [IMPORTANT: MCP servers have been reloaded. 3 tools.]
          NONE    | [Your active task list was preserved across context compression]~- [ ] 1. a
          NONE    | [Cron delivery: Briefing]~Good morning
          NONE    | You just executed tool calls but returned an empty response. Please go on.
          NONE    | You've reached the maximum number of tool-calling iterations allowed. Sum up.
          """)
  void aTextThatHermesWroteIsANotice(Mark mark, String lines) {
    String text = lines.replace('~', '\n');

    assertThat(parse(message("user", text)))
        .singleElement()
        .satisfies(
            row -> {
              assertThat(((Entry.Notice) row.entry()).text()).isEqualTo(text);
              assertThat(row.mark()).isEqualTo(mark);
            });
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[WIP] fix the build",
        "[IMPORTANT: read this first]\n\nthen that",
        "What does [System: hello] mean?",
        "Why do I see [CONTEXT COMPACTION — REFERENCE ONLY] here?"
      })
  void theUsersOwnBracketsStayAPrompt(String text) {
    assertThat(entries(message("user", text))).containsExactly(new Entry.Prompt(text));
  }

  @Test
  void aJobsPreambleAndDataAreApartFromItsPrompt() {
    String data = "\n\n## Script Output\nThe following data was collected.\n\n```\n42\n```";

    List<HistoryRow> rows = parse(message("user", JOB + data + "\n\nReport the number."));

    assertThat(rows)
        .map(HistoryRow::entry)
        .containsExactly(
            new Entry.Notice("Scheduled job", JOB + data), new Entry.Prompt("Report the number."));
    assertThat(rows).map(HistoryRow::mark).containsExactly(Mark.NONE, Mark.STARTED);
  }

  @Test
  void anExpandedSkillShowsAsItsCommand() {
    String text = SKILL + INSTRUCTION + "a trip\n\n[Runtime note: none]";

    assertThat(entries(message("user", text)))
        .containsExactly(new Entry.Prompt("/plan a trip"), new Entry.Notice("Skill plan", text));
  }

  @Test
  void aJobWithASkillShowsOnlyItsPromptAsTheUsers() {
    assertThat(entries(message("user", SKILL + INSTRUCTION + JOB + "\n\nPlan the week.")))
        .filteredOn(entry -> !(entry instanceof Entry.Notice))
        .containsExactly(new Entry.Prompt("Plan the week."));
  }

  @Test
  void notesAroundAPromptLeaveItsWords() {
    String text =
        "[Note: model was just switched from a to b.]\n\nhello\n\n"
            + "[Your active task list was preserved across context compression]\n- [ ] 1. a";

    assertThat(entries(message("user", text)))
        .hasSize(3)
        .element(1)
        .isEqualTo(new Entry.Prompt("hello"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"user", "assistant"})
  void aHandOverIsACompactionWhateverItsRole(String role) {
    assertThat(entries(message(role, SUMMARY).put("display_kind", "hidden")))
        .containsExactly(new Entry.Compaction("The story so far."));
  }

  @Test
  void aReplyKeepsItsTextAndIdWhenAHandOverIsMergedIntoIt() {
    String merged =
        "[PRIOR CONTEXT — for reference only; not a new message]\nDone.\n\n"
            + "[END OF PRIOR CONTEXT — COMPACTION SUMMARY BELOW]\n\n"
            + SUMMARY;

    List<HistoryRow> rows = parse(message("assistant", merged));

    assertThat(rows.getFirst().entry()).isEqualTo(new Entry.Compaction("The story so far."));
    assertThat(rows.subList(1, rows.size())).isEqualTo(parse(message("assistant", "Done.")));
  }

  @ParameterizedTest
  @CsvSource({
    "Done., stop, ANSWERED",
    "Half of, length, FAILED",
    "'', length, FAILED",
    "(empty), , FAILED",
    "Your request was not processed. Send it again., , FAILED",
    "Operation interrupted., , STOPPED",
    "Operation interrupted: that is what the log says., stop, ANSWERED",
    "1 2 3, , NONE"
  })
  void aTurnIsAnsweredOnlyOnEvidence(String text, String finishReason, Mark mark) {
    assertThat(parse(message("assistant", text).put("finish_reason", finishReason)))
        .map(HistoryRow::mark)
        .containsExactly(mark);
  }

  @Test
  void steeringAndAQueuedPromptStartNoTurn() {
    String steering = "[OUT-OF-BAND USER MESSAGE — direct]\nleft\n[/OUT-OF-BAND USER MESSAGE]";
    ObjectNode queued = message("user", "next");
    queued.putObject("display_metadata").put("_queued_prompt", true);

    List<HistoryRow> rows = parse(message("user", steering).put("display_kind", "steer"), queued);

    assertThat(rows)
        .map(HistoryRow::entry)
        .containsExactly(new Entry.Prompt("left"), new Entry.Prompt("next"));
    assertThat(rows).map(HistoryRow::mark).containsOnly(Mark.NONE);
  }

  @Test
  void aToolResultGetsTheArgumentsOfItsCall() {
    ObjectNode call = message("assistant", "Let me check.").put("finish_reason", "stop");
    call.putArray("tool_calls")
        .addObject()
        .put("id", "c1")
        .putObject("function")
        .put("name", "terminal")
        .put("arguments", "{\"command\": \"rm -rf x\"}");
    ObjectNode result =
        message("tool", "{\"error\": \"BLOCKED: denied\"}").put("tool_call_id", "c1");

    List<HistoryRow> rows = parse(call, result);

    assertThat(rows.getFirst().mark()).isEqualTo(Mark.CONTINUED);
    var tool = (Entry.Tool) rows.getLast().entry();
    assertThat(List.of(tool.id(), tool.name(), tool.detail()))
        .containsExactly("c1", "terminal", "rm -rf x");
    assertThat(tool.wasBlocked()).isTrue();
  }

  @Test
  void anImagesBytesStayOutOfThePrompt() {
    ObjectNode prompt = message("user", "");
    var parts = prompt.putArray("content");
    parts.addObject().put("type", "text").put("text", "Look\n\n[Image attached at: /a/cat.png]");
    parts
        .addObject()
        .put("type", "image_url")
        .putObject("image_url")
        .put("url", "data:image/png,A");

    assertThat(((Entry.Prompt) entries(prompt).getFirst()).text())
        .startsWith("Look")
        .contains("cat.png")
        .doesNotContain("data:", "[image]");
  }

  private static ObjectNode message(String role, String content) {
    return Json.object().put("role", role).put("content", content).put("timestamp", 1.5);
  }

  private static List<HistoryRow> parse(ObjectNode... messages) {
    return new MessagePage(Stream.of(messages).map(StoredMessage::of).toList(), "", true)
        .parse()
        .rows();
  }

  private static List<Entry> entries(ObjectNode message) {
    return parse(message).stream().map(HistoryRow::entry).toList();
  }
}
