package wakeline.chat.sync;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import wakeline.chat.model.ChatSnapshot;
import wakeline.chat.model.Entry;
import wakeline.chat.model.GatewayChat;
import wakeline.chat.model.History;
import wakeline.chat.model.HistoryPosition;
import wakeline.chat.model.HistoryRow;
import wakeline.chat.model.HistoryRow.Mark;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.TurnEnding;
import wakeline.chat.model.TurnEvent;
import wakeline.chat.model.TurnResult;
import wakeline.chat.replica.HistoryEnricher;

/** The turn that is being followed, from its first event until a snapshot shows it finished. */
public final class Turn {
  private static final String NOT_OUR_STOP =
      "This turn was interrupted on the gateway, not from here.";
  private static final String BROKE_OFF = "The reply broke off before its end.";

  private final List<Entry> entries = new ArrayList<>();
  private HistoryPosition position;
  private String prompt;
  private String liveId;
  private Duration thinkingSince = Duration.ZERO;
  private boolean gap;
  private boolean textSuspended;
  private boolean endFollowsGap;
  private boolean startFollowsEnd;
  private boolean stopAsked;
  private boolean reported;
  private boolean outlivedBySession;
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

  HistoryPosition position() {
    return position;
  }

  void moveTo(HistoryPosition next) {
    position = next;
  }

  /** Returns how many messages the gateway stores for this turn, if no event was lost. */
  int expectedRows() {
    return 2 + 2 * (int) entries.stream().filter(Entry.Tool.class::isInstance).count();
  }

  /** Returns true only the first time, so that the turn's result is reported once. */
  boolean markReported() {
    boolean first = !reported;
    reported = true;
    return first;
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

  void onLaterStart() {
    startFollowsEnd |= end != null;
    suspendText();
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
    endFollowsGap = gap && textSuspended;
    if (ended.ending() == TurnEnding.FAILED) {
      problem = ended.text();
    } else if (ended.ending() == TurnEnding.ANSWERED && replyText(entries, "").isEmpty()) {
      // Hermes also reports an empty turn this way, and only its stored row shows that.
      append(ended.text());
      suspendText();
    }
  }

  /** Returns whether this is the turn that the snapshot shows running. */
  boolean matches(ChatSnapshot.Inflight inflight, List<HistoryRow> history) {
    if (end != null) {
      return false;
    }
    return inflight.prompt().isEmpty()
        || (prompt.isEmpty()
            ? !position.hasPromptAfter(history)
            : HistoryPosition.containsPrompt(inflight.prompt(), prompt)
                && position.find(prompt, history) == HistoryPosition.NOT_FOUND);
  }

  /** Returns whether the chat shows that this turn may be another client's. */
  boolean mayNotBeFor(OutboxMessage message, GatewayChat chat) {
    List<HistoryRow> history = chat.history();
    if (!prompt.isEmpty()) {
      return !HistoryPosition.containsPrompt(prompt, message.text())
          && message.position().find(message.text(), history) != HistoryPosition.NOT_FOUND;
    }
    int own = position.find(message.text(), history);
    if (own == HistoryPosition.NOT_FOUND) {
      return message.isUnderWayIn(chat)
          ? end != null || position.hasPromptAfter(history)
          : message.isInHistoryOf(chat) || !mayHaveEndedUnstored(history);
    }
    int start = History.startOfMessage(history, own);
    return position.hasPromptAfter(history.subList(0, start))
        || History.lastIndex(
                history, row -> row.mark() == Mark.STARTED && row.entry() instanceof Entry.Prompt)
            > own;
  }

  /**
   * Returns whether this turn may have ended before its prompt was stored. Otherwise a missing
   * prompt has been undone or rewritten, and nothing shows whose turn this was.
   */
  private boolean mayHaveEndedUnstored(List<HistoryRow> history) {
    return entries.isEmpty()
        && (end == null || end.ending() != TurnEnding.ANSWERED)
        && position.isIntactIn(history)
        && !position.hasPromptAfter(history);
  }

  /** Lets the text flow before the history has come, if the snapshot plainly continues it. */
  void resumeText(String live, ChatSnapshot.Inflight inflight) {
    if (end == null
        && live.equals(liveId)
        && HistoryPosition.containsPrompt(inflight.prompt(), prompt)
        && inflight.reply().startsWith(replyText(entries, ""))) {
      catchUp(inflight.prompt(), inflight.reply());
    }
  }

  /** Fills in from a snapshot's text whatever the events did not bring. */
  void catchUp(String runningPrompt, String reply) {
    learnPrompt(runningPrompt);
    textSuspended = false;
    String ours = replyText(entries, "");
    if (!ours.startsWith(reply)) {
      gap = true;
      if (reply.startsWith(ours)) {
        append(reply.substring(ours.length()));
      } else {
        entries.clear();
        append(reply);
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

  /** Notes an idle session. If it is the turn's own, no later crash can have cut the turn off. */
  void seenIdleOn(String live) {
    outlivedBySession |= live.equals(liveId);
  }

  /** Adopts the live id. Only a turn that is seen running under it has survived a restart. */
  void runsOn(String live) {
    mayRerunOn(live);
    liveId = live;
  }

  /** Returns the result of an answered turn whose events alone give the whole reply. */
  Optional<TurnResult> resultFromEvents() {
    boolean whole =
        end != null
            && end.ending() == TurnEnding.ANSWERED
            && !gap
            && !textSuspended
            && !prompt.isEmpty()
            && !entries.isEmpty()
            && entries.getLast() instanceof Entry.Reply(String last)
            && last.strip().equals(end.text().strip());
    String reply = replyText(entries, "\n\n").strip();
    return whole
        ? Optional.of(
            new TurnResult(prompt, TurnEnding.ANSWERED, reply, problem, anyBlocked(entries)))
        : Optional.empty();
  }

  /** Returns the turn's result, given the chat from after its end. */
  TurnResult result(GatewayChat chat) {
    List<HistoryRow> rows = storedRows().in(chat.history());
    List<Entry> stored = rows.stream().map(HistoryRow::entry).toList();
    // A note that follows the turn, such as a change of model, says nothing about its end.
    int last = History.lastIndex(rows, row -> row.mark() != Mark.NONE || isStep(row.entry()));
    Mark mark = last < 0 ? Mark.NONE : rows.get(last).mark();
    boolean replied =
        last >= 0 && stored.get(last) instanceof Entry.Reply && mark != Mark.CONTINUED;
    // If this turn's end was among the lost events, the one that was seen is a later turn's.
    // If another turn began after the end and yet none follows this one, the end was an earlier
    // turn's.
    boolean endIsDoubtful =
        storedRows().isLastIn(chat) ? startFollowsEnd && !replied : endFollowsGap;
    TurnEnding ending =
        end == null || endIsDoubtful ? inferEnding(chat, mark, replied) : end.ending();
    if (ending == TurnEnding.ANSWERED && mark == Mark.FAILED) {
      ending = TurnEnding.FAILED;
    }
    String reason = endIsDoubtful ? "" : problem;
    if (ending == TurnEnding.FAILED && reason.isEmpty()) {
      reason = mark == Mark.FAILED ? storedFailure(stored.get(last)) : chat.snapshot().failure();
    } else if (ending == TurnEnding.STOPPED && !stopAsked) {
      reason = NOT_OUR_STOP;
    } else if (ending == TurnEnding.STOPPED && !stopReason.isEmpty()) {
      reason = stopReason;
    }
    return new TurnResult(
        prompt,
        ending,
        replyText(replied ? stored : entries, "\n\n").strip(),
        reason,
        anyBlocked(stored) || anyBlocked(entries));
  }

  /** Only the gateway's record can show that a turn whose end was not seen was answered. */
  private TurnEnding inferEnding(GatewayChat chat, Mark mark, boolean replied) {
    ChatSnapshot snapshot = chat.snapshot();
    if (snapshot
        .lostTurn()
        .filter(it -> prompt.isEmpty() || HistoryPosition.containsPrompt(it.prompt(), prompt))
        .isPresent()) {
      return TurnEnding.CUT_OFF;
    }
    // A gateway remembers the failure of its last turn only, which may be another client's.
    boolean last = prompt.isEmpty() || chat.isLastPrompt(prompt);
    if (mark == Mark.FAILED || (!snapshot.failure().isEmpty() && (last || !replied))) {
      return TurnEnding.FAILED;
    }
    if (mark.endsTurn()) {
      return mark == Mark.ANSWERED ? TurnEnding.ANSWERED : TurnEnding.STOPPED;
    }
    if (!replied && !outlivedBySession && !snapshot.ids().live().equals(liveId)) {
      return TurnEnding.CUT_OFF;
    }
    return stopAsked && !replied ? TurnEnding.STOPPED : TurnEnding.UNKNOWN;
  }

  private static String storedFailure(Entry entry) {
    return entry instanceof Entry.Note(String text) ? text : BROKE_OFF;
  }

  private static boolean isStep(Entry entry) {
    return entry instanceof Entry.Reply || entry instanceof Entry.Tool;
  }

  private static boolean anyBlocked(List<Entry> entries) {
    return entries.stream().anyMatch(it -> it instanceof Entry.Tool tool && tool.wasBlocked());
  }

  TurnResult cutOff() {
    return new TurnResult(prompt, TurnEnding.CUT_OFF, replyText(entries, "\n\n"), problem);
  }

  /** Returns the rows with what only this turn's events reported. They begin with the history. */
  List<HistoryRow> enrich(List<HistoryRow> rows, List<HistoryRow> history) {
    int first = storedRows().firstIn(history);
    List<HistoryRow> own = HistoryEnricher.enrich(storedRows().in(history), entries);
    return Stream.of(rows.subList(0, first), own, rows.subList(first + own.size(), rows.size()))
        .flatMap(List::stream)
        .toList();
  }

  private TurnRows storedRows() {
    return new TurnRows(prompt, position);
  }

  private static String replyText(List<Entry> entries, String separator) {
    return entries.stream()
        .filter(Entry.Reply.class::isInstance)
        .map(entry -> ((Entry.Reply) entry).text())
        .map(text -> separator.isEmpty() ? text : text.strip())
        .collect(Collectors.joining(separator));
  }
}
