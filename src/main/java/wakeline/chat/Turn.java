package wakeline.chat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The turn being followed, from its first sign until a snapshot shows it finished. */
final class Turn {
  private final Mark mark;
  private final List<Entry> entries = new ArrayList<>();
  private String prompt;
  private String liveId;
  private boolean gap;
  private String problem = "";
  private TurnEvent.@Nullable Ended end;

  /** The prompt is empty while it is unknown. */
  Turn(String prompt, Mark mark, String liveId) {
    this.prompt = prompt;
    this.mark = mark;
    this.liveId = liveId;
  }

  String prompt() {
    return prompt;
  }

  List<Entry> entries() {
    return List.copyOf(entries);
  }

  /** Whether events were lost, so that tool calls may be missing. */
  boolean hasGap() {
    return gap;
  }

  boolean hasEnded() {
    return end != null;
  }

  void markGap() {
    gap = true;
  }

  void learnPrompt(String text) {
    if (prompt.isEmpty()) {
      prompt = text;
    }
  }

  void append(String text) {
    if (!entries.isEmpty() && entries.getLast() instanceof Entry.Reply(String sofar)) {
      entries.set(entries.size() - 1, new Entry.Reply(sofar + text));
    } else if (!text.isEmpty()) {
      entries.add(new Entry.Reply(text));
    }
  }

  void toolUsed(Entry.Tool tool) {
    for (int i = 0; i < entries.size(); i++) {
      if (entries.get(i) instanceof Entry.Tool known && known.id().equals(tool.id())) {
        entries.set(i, new Entry.Tool(known.id(), known.name(), known.detail(), tool.running()));
        return;
      }
    }
    entries.add(tool);
  }

  void report(String text) {
    problem = text;
  }

  void end(TurnEvent.Ended ended) {
    end = ended;
    if (ended.ending() == Ending.FAILED) {
      problem = ended.text();
    } else if (ended.ending() == Ending.ANSWERED && said(entries, "").isEmpty()) {
      append(ended.text());
    }
  }

  /** Whether this is the turn that the snapshot shows running. */
  boolean isStill(Snapshot.Inflight inflight, List<Entry> history) {
    if (end != null) {
      return false;
    }
    return inflight.prompt().isEmpty()
        || (prompt.isEmpty()
            ? Mark.of(history).prompts() <= mark.prompts()
            : Mark.holds(inflight.prompt(), prompt)
                && mark.find(prompt, history) == Mark.NOT_FOUND);
  }

  /** Fills in from the snapshot's text whatever the events did not bring. */
  void catchUp(Snapshot.Inflight inflight) {
    learnPrompt(inflight.prompt());
    String ours = said(entries, "");
    if (!ours.startsWith(inflight.reply())) {
      gap = true;
      if (inflight.reply().startsWith(ours)) {
        append(inflight.reply().substring(ours.length()));
      } else {
        entries.clear();
        append(inflight.reply());
      }
    }
  }

  /** A gateway that crashed may run the turn again by itself, from the start of its reply. */
  void runsOn(String live) {
    if (end == null && !live.equals(liveId)) {
      liveId = live;
      entries.clear();
    }
  }

  /** What came of the turn, given a snapshot from after its end. */
  TurnResult result(Snapshot snapshot) {
    List<Entry> rows = rowsIn(snapshot.history());
    boolean answered = !rows.isEmpty() && rows.getLast() instanceof Entry.Reply;
    Ending ending;
    if (end != null) {
      ending = end.ending();
    } else if (!snapshot.failure().isEmpty()) {
      ending = Ending.FAILED;
    } else if (answered) {
      ending = Ending.ANSWERED;
    } else {
      ending = snapshot.ids().live().equals(liveId) ? Ending.FAILED : Ending.CUT_OFF;
    }
    String reply = said(answered && ending == Ending.ANSWERED ? rows : entries, "\n\n").strip();
    return new TurnResult(prompt, ending, reply, problem.isEmpty() ? snapshot.failure() : problem);
  }

  TurnResult cutOff() {
    return new TurnResult(prompt, Ending.CUT_OFF, said(entries, "\n\n"), problem);
  }

  /** The rows that answer this turn's prompt. */
  private List<Entry> rowsIn(List<Entry> history) {
    int start = mark.find(prompt, history);
    if (start == Mark.NOT_FOUND) {
      if (Mark.of(history).equals(mark) && !prompt.isEmpty()) {
        return List.of();
      }
      // The prompt is unknown or was rewritten, or the rows were renumbered: it is the last one.
      start = history.size() - 1;
      while (start >= 0 && !(history.get(start) instanceof Entry.Prompt)) {
        start--;
      }
    }
    return history.stream()
        .skip(start + 1L)
        .filter(entry -> !(entry instanceof Entry.Note))
        .dropWhile(Entry.Prompt.class::isInstance)
        .takeWhile(entry -> !(entry instanceof Entry.Prompt))
        .toList();
  }

  private static String said(List<Entry> entries, String separator) {
    return entries.stream()
        .filter(Entry.Reply.class::isInstance)
        .map(entry -> ((Entry.Reply) entry).text())
        .map(text -> separator.isEmpty() ? text : text.strip())
        .collect(Collectors.joining(separator));
  }
}
