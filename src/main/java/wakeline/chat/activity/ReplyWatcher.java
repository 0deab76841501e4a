package wakeline.chat.activity;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import wakeline.chat.model.ChatOrigin;
import wakeline.chat.model.Entry;
import wakeline.chat.model.HistoryPage;
import wakeline.chat.model.HistoryRow;
import wakeline.chat.model.JobReplies;
import wakeline.chat.model.ListedChat;
import wakeline.chat.model.TurnEnding;
import wakeline.chat.model.TurnResult;
import wakeline.chat.port.ChatContext;
import wakeline.chat.port.RemoteChat;
import wakeline.loop.Debouncer;

/** Reads how a turn ended that ran without Wakeline: another client's, or a job's. */
public final class ReplyWatcher {
  /** A running turn stores a row at each step, so several changes cost one fetch. */
  private static final Duration DELAY = Duration.ofSeconds(2);

  private static final Duration RETRY_DELAY = Duration.ofSeconds(30);
  private static final int MAX_FAILURES = 3;

  /** Receives the last row of each turn that is over. */
  public interface Listener {
    /** Returns whether a turn is known to run in the chat, so that its rows can wait. */
    boolean isRunning(String storedId);

    void onTurnEnded(ListedChat chat, HistoryRow last, TurnResult result, Runnable done);
  }

  private final ChatContext context;
  private final Listener listener;
  private final Debouncer next;

  private final PendingReplies pending = new PendingReplies();

  private final List<Runnable> awaitingIdle = new ArrayList<>();
  private boolean linked;
  private boolean fetching;
  private int failures;

  public ReplyWatcher(ChatContext context, Listener listener) {
    this.context = context;
    this.listener = listener;
    next = new Debouncer(context.loop(), this::fetchNext);
  }

  public void add(ListedChat chat) {
    pending.add(chat);
    next.runWithin(DELAY);
  }

  public boolean isIdle() {
    return !fetching && due().isEmpty();
  }

  public void whenIdle(Runnable action) {
    awaitingIdle.add(action);
    next.runWithin(Duration.ZERO);
  }

  public void setLinked(boolean now) {
    linked = now;
    wake();
  }

  /** Looks again, because a turn may have ended. */
  public void wake() {
    if (due().isPresent()) {
      next.runWithin(DELAY);
    }
  }

  private Optional<ListedChat> due() {
    return pending.next(it -> !listener.isRunning(it.storedId()));
  }

  private void fetchNext() {
    Optional<ListedChat> due = due();
    if (!fetching && due.isEmpty()) {
      List<Runnable> actions = List.copyOf(awaitingIdle);
      awaitingIdle.clear();
      actions.forEach(Runnable::run);
    } else if (linked && !fetching) {
      fetching = true;
      ListedChat chat = due.orElseThrow();
      if (pending.isBeyondLimit(chat)) {
        reportUnknown(chat);
      } else {
        context.gateway().directory().lastRows(chat, result -> onRows(chat, result));
      }
    }
  }

  private void onRows(ListedChat chat, RemoteChat.PageResult result) {
    if (!(result instanceof RemoteChat.Fetched) && (!linked || ++failures < MAX_FAILURES)) {
      fetching = false;
      next.runWithin(RETRY_DELAY);
      return;
    }
    failures = 0;
    if (!(result instanceof RemoteChat.Fetched(HistoryPage page))) {
      reportUnknown(chat);
      return;
    }
    Optional<TurnResult> ending =
        page.rows().isEmpty() ? Optional.empty() : resultOf(page.rows().getLast());
    (isJob(chat) ? ending.flatMap(ReplyWatcher::readJobMarks) : ending)
        .ifPresentOrElse(
            it -> report(chat, page.rows().getLast(), it),
            () -> {
              pending.remove(chat, false);
              proceed();
            });
  }

  private void reportUnknown(ListedChat chat) {
    report(
        chat,
        HistoryRow.withoutId(new Entry.Note("")),
        new TurnResult("", TurnEnding.UNKNOWN, "", ""));
  }

  private void report(ListedChat chat, HistoryRow last, TurnResult result) {
    // A job's failure does not make the result of its run before needless.
    pending.remove(chat, result.ending() != TurnEnding.FAILED);
    listener.onTurnEnded(chat, last, result, this::proceed);
  }

  private void proceed() {
    fetching = false;
    next.runWithin(Duration.ZERO);
  }

  private static boolean isJob(ListedChat chat) {
    return chat.origin().kind() == ChatOrigin.Kind.JOB;
  }

  /** Returns nothing for a run that has nothing to report. */
  private static Optional<TurnResult> readJobMarks(TurnResult result) {
    return JobReplies.failure(result.reply())
        .map(reason -> new TurnResult("", TurnEnding.FAILED, "", reason))
        .or(() -> Optional.of(result).filter(it -> !JobReplies.isSilent(it.reply())));
  }

  /** Returns nothing for a row after which the turn goes on. */
  private static Optional<TurnResult> resultOf(HistoryRow last) {
    String reply = last.entry() instanceof Entry.Reply(String text) ? text : "";
    String note = last.entry() instanceof Entry.Note(String text) ? text : "";
    return switch (last.mark()) {
      case ANSWERED -> Optional.of(new TurnResult("", TurnEnding.ANSWERED, reply, ""));
      case FAILED -> Optional.of(new TurnResult("", TurnEnding.FAILED, reply, note));
      case NONE ->
          Optional.of(new TurnResult("", TurnEnding.UNKNOWN, reply, ""))
              .filter(_ -> !reply.isEmpty());
      case STARTED, CONTINUED, STOPPED -> Optional.empty();
    };
  }
}
