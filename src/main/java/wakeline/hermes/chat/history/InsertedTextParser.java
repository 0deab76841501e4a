package wakeline.hermes.chat.history;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import wakeline.chat.model.Entry;
import wakeline.hermes.chat.common.StoredPromptParser;

/**
 * Separates what Hermes wrote in the user's name from what the user typed. Hermes stores both with
 * the role {@code user}, and recognizes its own text only by how it begins.
 */
public final class InsertedTextParser {
  /** Only messages of these display kinds can hold the user's own words. */
  static final Set<String> USERS_KINDS = Set.of("", "skill_invocation", "steer");

  /** Matches the rest of a note in brackets, which the user's words may follow. */
  private static final String TO_BRACKET = ".*?](?=\\n\\n|\\s*\\z)";

  private static final String TO_END = ".*";

  private static final Kind JOB_PREAMBLE =
      opening(
          "Scheduled job",
          "\\[IMPORTANT: You are running as a scheduled cron job\\." + TO_BRACKET,
          // The data that a job collects stands in fenced blocks before its prompt.
          "(?:\\s*## (?:Script Output|Script Error|Output from job|Your previous run).*\\n```\\n|\\s*## Job notepad.*)?");

  /** The first kind that matches at the start of a text wins. */
  private static final List<Kind> KINDS =
      List.of(
          JOB_PREAMBLE,
          opening("Skills not found", "\\[IMPORTANT: The following skill\\(s\\) were", TO_BRACKET),
          inTurn("Job result", "\\[Cron delivery: |Cronjob Response: ", TO_END),
          opening("Job result", "\\[Cronjob \"", TO_END),
          inTurn(
              "Skill",
              "\\[IMPORTANT: The (?:\"[^\"\\n]+\" skill is auto-loaded|user launched this CLI session)",
              "(?:.*with the terminal tool using the absolute path\\.|.*)"),
          opening(
              "Background process",
              "\\[(?:IMPORTANT: )?(?:Background process |\\d+ background processes )",
              TO_END),
          opening(
              "Subagent result",
              "\\[ASYNC DELEGATION |\\[IMPORTANT: \\d+ background subagent |A background (?:subagent|fan-out of \\d+ subagent\\(s\\)) you dispatched",
              TO_END),
          opening(
              "Standing goal",
              "\\[Continuing toward (?:your standing goal|this kanban task)|\\[Goal set] |\\[The work looks complete, but",
              TO_END),
          opening("Recurring instruction", "\\[Heartbeat — |\\[/loop wakeup #", TO_END),
          opening("Gateway notification", "\\[INTERNAL NOTIFICATION — ", TO_END),
          opening("Chat handed over", "\\[Session was just handed off from CLI", TO_END),
          opening(
              "Turn resumed", "\\[System note: Your previous turn was interrupted mid-run", TO_END),
          inTurn("Request repeated", "\\[STILL IN PROGRESS — ", TO_END),
          inTurn(
              "To-do list kept",
              "\\[Your active task list was preserved|\\[Planning state preserved",
              TO_END),
          inTurn("Skills removed", "\\[Skills pruned during compression", TO_END),
          inTurn(
              "Model changed",
              "\\[System: The active model for this chat|\\[Note: model was just switched",
              TO_BRACKET),
          inTurn("Personality changed", "\\[System: The user has (?:changed|cleared) ", TO_BRACKET),
          inTurn(
              "Tools reloaded",
              "\\[IMPORTANT: MCP servers have been reloaded|\\[USER INITIATED SKILLS RELOAD:",
              TO_BRACKET),
          inTurn(
              "Request to continue",
              "\\[System: (?:The previous response|Your previous |Continue now)",
              TO_BRACKET),
          inTurn(
              "Request to continue",
              "Continue from the compressed conversation context above\\. This marker"
                  + "|You've reached the maximum number of tool-calling iterations allowed"
                  + "|You just executed tool calls but returned an empty response"
                  + "|Your previous turn indicated a tool call but none was included",
              TO_END),
          inTurn("System note", "\\[SYSTEM NOTICE — |\\[Context from the interrupted ", TO_END),
          inTurn(
              "System note",
              "\\[System: |\\[System note: |\\[Note: this message came from |\\[Voice (?:input —|channel now:) ",
              TO_BRACKET),
          inTurn(
              "Message context",
              "\\[Replying to[^\\n:]*: \"|\\[The user reacted |\\[Triggering message id: ",
              TO_BRACKET));

  /** Hermes appends these notes to a message of the user's. */
  private static final Pattern APPENDED =
      Pattern.compile(
          "\\n\\n(?=\\[(?:System note: This is the user's|Your active task list was preserved|STILL IN PROGRESS — ))");

  private static final Pattern SKILL =
      Pattern.compile("\\[IMPORTANT: The user has invoked the \"/?([^\"\\n]+)\"");

  /** A skill's own text may quote the marker, so the last one counts. */
  private static final Pattern SKILL_INSTRUCTION =
      Pattern.compile(
          "(?s).*instruction alongside the skill invocation: (.*?)(?:\\n\\n\\[Runtime note:|\\z)");

  private static final Pattern BUNDLE_INSTRUCTION =
      Pattern.compile(
          "(?s)[^\\n]* skill bundle,.*?\\nUser instruction: (.*?)(?:\\n\\n\\[Loaded as part of the |\\z)");

  private record Kind(String title, Pattern pattern, boolean opensTurn) {}

  /** Holds a message's prompt, if it has one, and its notices. */
  record Parts(List<Entry> entries, boolean opensTurn) {
    boolean hasPrompt() {
      return entries.stream().anyMatch(Entry.Prompt.class::isInstance);
    }
  }

  private InsertedTextParser() {}

  /** Returns whether a message with the role {@code user} holds any words of the user's. */
  public static boolean isTyped(String text, String displayKind) {
    return USERS_KINDS.contains(displayKind) && parse(text).hasPrompt();
  }

  static Parts parse(String text) {
    List<Entry> entries = new ArrayList<>();
    boolean opensTurn = false;
    String rest = text.strip();
    while (!rest.isEmpty()) {
      Matcher skill = SKILL.matcher(rest);
      if (skill.lookingAt()) {
        entries.addAll(expandedSkill(skill.group(1), rest));
        return new Parts(entries, true);
      }
      Optional<Kind> kind = kindOf(rest);
      int end;
      if (kind.isPresent()) {
        end = matchStart(kind.get().pattern(), rest).orElseThrow().end();
        entries.add(new Entry.Notice(kind.get().title(), rest.substring(0, end).strip()));
        opensTurn |= kind.get().opensTurn();
      } else {
        end = APPENDED.split(rest, 2)[0].length();
        entries.add(StoredPromptParser.parse(rest.substring(0, end).strip()));
        opensTurn = true;
      }
      rest = rest.substring(end).strip();
    }
    return new Parts(entries, opensTurn);
  }

  /** The notice holds the whole stored text, because that is the message which was submitted. */
  private static List<Entry> expandedSkill(String name, String text) {
    var notice = new Entry.Notice("Skill " + name, text);
    String instruction =
        matchStart(BUNDLE_INSTRUCTION, text)
            .or(() -> matchStart(SKILL_INSTRUCTION, text))
            .map(match -> match.group(1).strip())
            .orElse("");
    if (matchStart(JOB_PREAMBLE.pattern(), instruction).isEmpty()) {
      return List.of(new Entry.Prompt(("/" + name + " " + instruction).strip()), notice);
    }
    List<Entry> entries = new ArrayList<>(List.of(notice));
    entries.addAll(parse(instruction).entries());
    return entries;
  }

  private static Optional<Kind> kindOf(String text) {
    return KINDS.stream().filter(kind -> kind.pattern().matcher(text).lookingAt()).findFirst();
  }

  private static Optional<MatchResult> matchStart(Pattern pattern, String text) {
    Matcher matcher = pattern.matcher(text);
    return matcher.lookingAt() ? Optional.of(matcher) : Optional.empty();
  }

  /** Describes a text with which Hermes starts a turn by itself. */
  private static Kind opening(String title, String start, String rest) {
    return new Kind(title, compile(start, rest), true);
  }

  /** Describes a text that Hermes adds to a turn, or between two turns. */
  private static Kind inTurn(String title, String start, String rest) {
    return new Kind(title, compile(start, rest), false);
  }

  private static Pattern compile(String start, String rest) {
    return Pattern.compile("(?:" + start + ")" + rest, Pattern.DOTALL);
  }
}
