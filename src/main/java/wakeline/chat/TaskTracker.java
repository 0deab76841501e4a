package wakeline.chat;

import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import wakeline.chat.model.BackgroundTask;
import wakeline.chat.model.BackgroundTask.State;
import wakeline.chat.model.Entry;
import wakeline.chat.model.History;
import wakeline.chat.model.HistoryRow;
import wakeline.chat.model.TurnEvent;
import wakeline.chat.replica.ChatCache;
import wakeline.chat.sync.ChatSynchronizer;
import wakeline.link.CallResult;
import wakeline.loop.Cancellable;
import wakeline.loop.Loop;

/**
 * Follows one chat's subagents and background processes. Subagents send events and processes do
 * not, so the gateway is also polled, but only while the chat is on screen and one of them may run.
 */
final class TaskTracker {
  private static final Duration POLL_INTERVAL = Duration.ofSeconds(3);

  /** A task that was started further from the end than this is not looked for. */
  private static final int MAX_ROWS_BACK = 500;

  private final Loop loop;
  private final ChatCache cache;
  private final ChatSynchronizer sync;
  private final Runnable onChanged;
  private final Map<String, BackgroundTask> tasks = new LinkedHashMap<>();
  private long reviewedRowId = HistoryRow.NO_ID;
  private Cancellable timer = Cancellable.NONE;
  private boolean due;
  private boolean polling;

  TaskTracker(Loop loop, ChatCache cache, ChatSynchronizer sync, Runnable onChanged) {
    this.loop = loop;
    this.cache = cache;
    this.sync = sync;
    this.onChanged = onChanged;
  }

  List<BackgroundTask> tasks() {
    return List.copyOf(tasks.values());
  }

  void onEvent(TurnEvent event) {
    if (event instanceof TurnEvent.TaskChanged(BackgroundTask task)) {
      put(task);
      pollLater();
    } else if (event instanceof TurnEvent.ToolUsed(Entry.Tool call) && !call.running()) {
      due |= sync.remote().commands().startsTask(call);
    }
  }

  void linkChanged() {
    tasks.replaceAll((_, task) -> task.mayRun() ? task.withState(State.UNKNOWN) : task);
    due |= anyMayRun();
  }

  void refresh() {
    due = true;
    onChanged.run();
  }

  /** Asks the gateway if that is due. The chat must be attached and on screen. */
  void review() {
    long lastRowId = History.lastId(cache.history().rows());
    if (lastRowId != reviewedRowId) {
      reviewedRowId = lastRowId;
      Set<String> callIds =
          startingCalls().stream().map(Entry.Tool::id).collect(Collectors.toSet());
      due |= !callIds.isEmpty();
      // A task outlives an undo of its turn, and must stay in sight.
      tasks.replaceAll(
          (_, task) ->
              task.mayRun() && !callIds.contains(task.callId()) ? task.withCallId("") : task);
    }
    if (due && !polling) {
      due = false;
      polling = true;
      Set<String> known = Set.copyOf(tasks.keySet());
      sync.remote().commands().tasks(result -> onListed(known, result));
    }
  }

  /** A task that an event has announced since the question may be missing from the answer. */
  private void onListed(Set<String> known, CallResult<List<BackgroundTask>> result) {
    polling = false;
    if (result instanceof CallResult.Ok(List<BackgroundTask> listed)) {
      Set<String> ids = listed.stream().map(BackgroundTask::id).collect(Collectors.toSet());
      tasks.replaceAll(
          (id, task) ->
              task.mayRun() && known.contains(id) && !ids.contains(id)
                  ? task.withState(State.ENDED)
                  : task);
      listed.stream().filter(this::isOurs).forEach(this::put);
      pollLater();
    } else {
      // A gateway that refuses is asked again only when there is news.
      if (result instanceof CallResult.NeverSent) {
        timer.cancel();
        timer = loop.schedule(POLL_INTERVAL, this::refresh);
      }
    }
    onChanged.run();
  }

  private void pollLater() {
    timer.cancel();
    timer = anyMayRun() ? loop.schedule(POLL_INTERVAL, this::refresh) : Cancellable.NONE;
  }

  private boolean anyMayRun() {
    return tasks.values().stream().anyMatch(BackgroundTask::mayRun);
  }

  private boolean isOurs(BackgroundTask task) {
    return task.kind() == BackgroundTask.Kind.PROCESS
        || tasks.containsKey(task.id())
        || !callIdOf(task).isEmpty();
  }

  private void put(BackgroundTask report) {
    BackgroundTask task =
        tasks.containsKey(report.id()) ? report.filledFrom(tasks.get(report.id())) : report;
    tasks.put(task.id(), task.callId().isEmpty() ? task.withCallId(callIdOf(task)) : task);
  }

  private String callIdOf(BackgroundTask task) {
    return startingCalls().reversed().stream()
        .filter(task::isStartedBy)
        .map(Entry.Tool::id)
        .findFirst()
        .orElse("");
  }

  private List<Entry.Tool> startingCalls() {
    List<Entry> stored = cache.entries();
    return Stream.concat(
            stored.stream().skip(Math.max(0, stored.size() - MAX_ROWS_BACK)),
            sync.transcript().turn().stream().flatMap(turn -> turn.entries().stream()))
        .flatMap(entry -> entry instanceof Entry.Tool call ? Stream.of(call) : Stream.empty())
        .filter(sync.remote().commands()::startsTask)
        .toList();
  }
}
