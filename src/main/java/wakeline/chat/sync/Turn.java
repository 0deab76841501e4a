package wakeline.chat.sync;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wakeline.chat.model.ChatSnapshot;
import wakeline.chat.model.Entry;
import wakeline.chat.model.HistoryPosition;
import wakeline.chat.model.TurnEnding;
import wakeline.chat.model.TurnEvent;
import wakeline.chat.model.TurnResult;

/** The turn that is being followed, from its first event until a snapshot shows it finished. */
public final class Turn {
  private static final String NOT_OUR_STOP =
      "This turn was interrupted on the gateway, not from here.";
  private final HistoryPosition position;
  private final List<Entry> entries = new ArrayList<>();
  private String prompt;
  private String liveId;
  private Duration thinkingSince = Duration.ZERO;
  private boolean gap;
  private boolean textSuspended;
  private boolean stopAsked;
  private String stopReason = "";
  private String problem = "";
  private TurnEvent.@Nullable Ended end;

  /** The prompt is empty while it is unknown. */
  Turn(String prompt, HistoryPosition position, String liveId) {
    this.prompt = prompt;
    this.position = position;
    this.liveId = liveId;
  }

  public String prompt() {
    return prompt;
  }

  public List<Entry> entries() {
    return List.copyOf(entries);
  }

  /** Returns whether events were lost, so that tool calls may be missing. */
  public boolean hasGap() {
    return gap;
  }

  public boolean hasEnded() {
    return end != null;
  }

  /** Returns whether the turn has no content yet, so that a start event can be its own. */
  boolean isBlank() {
    return entries.isEmpty() && end == null && !textSuspended;
  }

  /** Ignores further text until a snapshot gives all of it, because some may have been missed. */
  void suspendText() {
    textSuspended = true;
  }

  void markGap() {
    gap = true;
    suspendText();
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
    if (textSuspended) {
      return;
    }
    if (!entries.isEmpty() && entries.getLast() instanceof Entry.Reply(String previous)) {
      entries.set(entries.size() - 1, new Entry.Reply(previous + text));
    } else if (!text.isEmpty()) {
      entries.add(new Entry.Reply(text));
    }
  }

  void think(String text, Duration now) {
    if (textSuspended) {
      return;
    }
    if (!entries.isEmpty() && entries.getLast() instanceof Entry.Reasoning previous) {
      entries.set(
          entries.size() - 1,
          new Entry.Reasoning(
              previous.text() + text, now.minus(thinkingSince).truncatedTo(ChronoUnit.MILLIS)));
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

  void setProblem(String text) {
    problem = text;
  }

  void end(TurnEvent.Ended ended) {
    end = ended;
    if (ended.ending() == TurnEnding.FAILED) {
      problem = ended.text();
    } else if (ended.ending() == TurnEnding.ANSWERED && replyText(entries, "").isEmpty()) {
      append(ended.text());
    }
  }

  /** Returns whether this is the turn that the snapshot shows running. */
  boolean matches(ChatSnapshot.Inflight inflight, List<Entry> history) {
    if (end != null) {
      return false;
    }
    return inflight.prompt().isEmpty()
        || (prompt.isEmpty()
            ? HistoryPosition.of(history).prompts() <= position.prompts()
            : HistoryPosition.containsPrompt(inflight.prompt(), prompt)
                && position.find(prompt, history) == HistoryPosition.NOT_FOUND);
  }

  /** Fills in from the snapshot's text whatever the events did not bring. */
  void catchUp(ChatSnapshot.Inflight inflight) {
    learnPrompt(inflight.prompt());
    textSuspended = false;
    String ours = replyText(entries, "");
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
      suspendText();
    }
  }

  /** Adopts the live id. Only a turn that is seen running under it has survived a restart. */
  void runsOn(String live) {
    mayRerunOn(live);
    liveId = live;
  }

  /** Returns the turn's result, given a snapshot from after its end. */
  TurnResult result(ChatSnapshot snapshot) {
    List<Entry> rows = rowsIn(snapshot.history());
    // Text that leads up to a tool call is stored like an answer, and the call only when it ends.
    boolean answered =
        !rows.isEmpty() && rows.getLast() instanceof Entry.Reply && tools(rows) >= tools(entries);
    TurnEnding ending = end != null ? end.ending() : inferEnding(snapshot, answered);
    boolean stored = answered && (ending == TurnEnding.ANSWERED || ending == TurnEnding.STOPPED);
    String reason = problem.isEmpty() && ending == TurnEnding.FAILED ? snapshot.failure() : problem;
    if (ending == TurnEnding.STOPPED && !stopAsked) {
      reason = NOT_OUR_STOP;
    } else if (ending == TurnEnding.STOPPED && !stopReason.isEmpty()) {
      reason = stopReason;
    }
    boolean blocked =
        Stream.concat(rows.stream(), entries.stream())
            .anyMatch(entry -> entry instanceof Entry.Tool tool && tool.wasBlocked());
    return new TurnResult(
        prompt, ending, replyText(stored ? rows : entries, "\n\n").strip(), reason, blocked);
  }

  private TurnEnding inferEnding(ChatSnapshot snapshot, boolean answered) {
    if (snapshot
        .lostTurn()
        .filter(it -> prompt.isEmpty() || HistoryPosition.containsPrompt(it.prompt(), prompt))
        .isPresent()) {
      return TurnEnding.CUT_OFF;
    }
    // A gateway remembers the ending of its last turn only, which may be another client's.
    boolean last =
        prompt.isEmpty()
            || HistoryPosition.containsPrompt(
                HistoryPosition.of(snapshot.history()).lastPrompt(), prompt);
    if (!snapshot.failure().isEmpty() && (last || !answered)) {
      return TurnEnding.FAILED;
    }
    if (answered) {
      return snapshot.interrupted() && last ? TurnEnding.STOPPED : TurnEnding.ANSWERED;
    }
    if (!snapshot.ids().live().equals(liveId)) {
      return TurnEnding.CUT_OFF;
    }
    return stopAsked ? TurnEnding.STOPPED : TurnEnding.FAILED;
  }

  private static long tools(List<Entry> entries) {
    return entries.stream().filter(Entry.Tool.class::isInstance).count();
  }

  TurnResult cutOff() {
    return new TurnResult(prompt, TurnEnding.CUT_OFF, replyText(entries, "\n\n"), problem);
  }

  /** Returns the rows that answer this turn's prompt. */
  private List<Entry> rowsIn(List<Entry> history) {
    int start = position.find(prompt, history);
    if (start == HistoryPosition.NOT_FOUND) {
      if (HistoryPosition.of(history).equals(position) && !prompt.isEmpty()) {
        return List.of();
      }
      // The prompt is unknown or was rewritten, or the rows were renumbered, so the last prompt is
      // taken.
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

  private static String replyText(List<Entry> entries, String separator) {
    return entries.stream()
        .filter(Entry.Reply.class::isInstance)
        .map(entry -> ((Entry.Reply) entry).text())
        .map(text -> separator.isEmpty() ? text : text.strip())
        .collect(Collectors.joining(separator));
  }
}
