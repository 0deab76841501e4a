package wakeline.chat;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The turn being followed, from its first sign until a snapshot shows it finished. */
final class Turn {
  private static final String NOT_OUR_STOP =
      "This turn was interrupted on the gateway, not from here.";
  private final Mark mark;
  private final List<Entry> entries = new ArrayList<>();
  private String prompt;
  private String liveId;
  private Duration thinkingSince = Duration.ZERO;
  private boolean gap;
  private boolean threadLost;
  private boolean stopAsked;
  private String stopReason = "";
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

  /** Whether nothing has come of it yet, so that a start event can be its own. */
  boolean isUnbegun() {
    return entries.isEmpty() && end == null && !threadLost;
  }

  /** The next text may not continue ours, so none is taken until a snapshot gives all of it. */
  void loseThread() {
    threadLost = true;
  }

  void missEvents() {
    gap = true;
    loseThread();
  }

  void stopAsked(boolean asked) {
    stopAsked = asked;
  }

  /** Wakeline stops the turn by itself, for a reason that the user is shown. */
  void stopBecause(String reason) {
    stopAsked = true;
    stopReason = reason;
  }

  void learnPrompt(String text) {
    if (prompt.isEmpty()) {
      prompt = text;
    }
  }

  void append(String text) {
    if (threadLost) {
      return;
    }
    if (!entries.isEmpty() && entries.getLast() instanceof Entry.Reply(String sofar)) {
      entries.set(entries.size() - 1, new Entry.Reply(sofar + text));
    } else if (!text.isEmpty()) {
      entries.add(new Entry.Reply(text));
    }
  }

  void think(String text, Duration now) {
    if (threadLost) {
      return;
    }
    if (!entries.isEmpty() && entries.getLast() instanceof Entry.Reasoning sofar) {
      entries.set(
          entries.size() - 1,
          new Entry.Reasoning(
              sofar.text() + text, now.minus(thinkingSince).truncatedTo(ChronoUnit.MILLIS)));
    } else if (!text.isBlank()) {
      thinkingSince = now;
      entries.add(new Entry.Reasoning(text, Duration.ZERO));
    }
  }

  void toolUsed(Entry.Tool tool) {
    for (int i = 0; i < entries.size(); i++) {
      if (entries.get(i) instanceof Entry.Tool known && known.id().equals(tool.id())) {
        entries.set(i, tool.filledFrom(known));
        return;
      }
    }
    entries.add(tool);
  }

  /** Of several notes in a row, only the latest still holds. */
  void note(String text) {
    if (!entries.isEmpty() && entries.getLast() instanceof Entry.Note) {
      entries.removeLast();
    }
    entries.add(new Entry.Note(text));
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
    threadLost = false;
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
  void mayRerunOn(String live) {
    if (end == null && !live.equals(liveId)) {
      entries.clear();
      loseThread();
    }
  }

  /** Only a turn that is seen running there has outlived its gateway. */
  void runsOn(String live) {
    mayRerunOn(live);
    liveId = live;
  }

  /** What came of the turn, given a snapshot from after its end. */
  TurnResult result(Snapshot snapshot) {
    List<Entry> rows = rowsIn(snapshot.history());
    // Words that lead up to a tool call are stored like an answer, and the call only when it ends.
    boolean answered =
        !rows.isEmpty() && rows.getLast() instanceof Entry.Reply && tools(rows) >= tools(entries);
    Ending ending = end != null ? end.ending() : inferEnding(snapshot, answered);
    boolean stored = answered && (ending == Ending.ANSWERED || ending == Ending.STOPPED);
    String why = problem.isEmpty() && ending == Ending.FAILED ? snapshot.failure() : problem;
    if (ending == Ending.STOPPED && !stopAsked) {
      why = NOT_OUR_STOP;
    } else if (ending == Ending.STOPPED && !stopReason.isEmpty()) {
      why = stopReason;
    }
    boolean blocked =
        Stream.concat(rows.stream(), entries.stream())
            .anyMatch(entry -> entry instanceof Entry.Tool tool && tool.wasBlocked());
    return new TurnResult(
        prompt, ending, said(stored ? rows : entries, "\n\n").strip(), why, blocked);
  }

  private Ending inferEnding(Snapshot snapshot, boolean answered) {
    if (snapshot
        .lost()
        .filter(it -> prompt.isEmpty() || Mark.holds(it.prompt(), prompt))
        .isPresent()) {
      return Ending.CUT_OFF;
    }
    // What a gateway remembers of an ending is of its last turn, which may be another client's.
    boolean last = prompt.isEmpty() || Mark.holds(Mark.of(snapshot.history()).lastPrompt(), prompt);
    if (!snapshot.failure().isEmpty() && (last || !answered)) {
      return Ending.FAILED;
    }
    if (answered) {
      return snapshot.interrupted() && last ? Ending.STOPPED : Ending.ANSWERED;
    }
    if (!snapshot.ids().live().equals(liveId)) {
      return Ending.CUT_OFF;
    }
    return stopAsked ? Ending.STOPPED : Ending.FAILED;
  }

  private static long tools(List<Entry> entries) {
    return entries.stream().filter(Entry.Tool.class::isInstance).count();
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
        .filter(entry -> !(entry instanceof Entry.Note || entry instanceof Entry.Reasoning))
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
