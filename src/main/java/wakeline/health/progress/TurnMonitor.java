package wakeline.health.progress;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import wakeline.chat.view.RunningTurn;
import wakeline.health.Component;
import wakeline.health.ComponentStatus;
import wakeline.health.Evidence;
import wakeline.health.HealthLevel;
import wakeline.loop.Cancellable;
import wakeline.loop.Durations;
import wakeline.loop.Loop;
import wakeline.loop.Published;
import wakeline.loop.Publisher;
import wakeline.store.StoreResult;

/** Checks the running turns once a second, while there are any. Any thread may call it. */
public final class TurnMonitor {
  private static final Duration TICK = Duration.ofSeconds(1);

  /** Where the clock counts a suspend, a longer time between two ticks was spent asleep. */
  private static final Duration MAX_TICK_DELAY = Duration.ofSeconds(5);

  private final Loop loop;
  private final Published<List<RunningTurn>> running;
  private final ProgressLimitStore store;
  private final Publisher<ProgressLimits> limits = new Publisher<>(ProgressLimits.DEFAULT);
  private final Publisher<List<TurnProgress>> turns = new Publisher<>(List.of());
  private final Publisher<List<ComponentStatus>> statuses = new Publisher<>(List.of());
  private final Publisher<Set<String>> stalledChatIds = new Publisher<>(Set.of());
  private final Cancellable subscription;
  private Map<Long, ProgressTracker> trackers = Map.of();
  private Cancellable timer = Cancellable.NONE;
  private Duration checkedAt = Duration.ZERO;

  /** The running turns must be published on the loop. */
  public TurnMonitor(Loop loop, Published<List<RunningTurn>> running, ProgressLimitStore store) {
    this.loop = loop;
    this.running = running;
    this.store = store;
    subscription = running.subscribe(this::changed);
    store.load(this::apply);
  }

  /** The oldest turn comes first. */
  public Published<List<TurnProgress>> turns() {
    return turns;
  }

  /** Returns the chat backend's status while a turn is stalled, and otherwise nothing. */
  public Published<List<ComponentStatus>> statuses() {
    return statuses;
  }

  public Published<Set<String>> stalledChatIds() {
    return stalledChatIds;
  }

  public Published<ProgressLimits> limits() {
    return limits;
  }

  /** Applies the limits, to the running turns too, once they are on disk. */
  public void setLimits(ProgressLimits next, Consumer<StoreResult<ProgressLimits>> done) {
    store.save(
        next,
        result -> {
          if (result instanceof StoreResult.Ok<ProgressLimits>) {
            apply(next);
          }
          loop.execute(() -> done.accept(result));
        });
  }

  public void close() {
    subscription.cancel();
    loop.execute(() -> timer.cancel());
  }

  private void apply(ProgressLimits next) {
    loop.execute(() -> limits.set(next));
  }

  /** This is called for every token, so it reacts only to a turn's start and end. */
  private void changed(List<RunningTurn> now) {
    if (now.size() != trackers.size()
        || !now.stream().allMatch(t -> trackers.containsKey(t.number()))) {
      check();
    }
  }

  private void check() {
    loop.assertOnLoop();
    timer.cancel();
    Duration passed = loop.elapsed().minus(checkedAt);
    checkedAt = loop.elapsed();
    Duration awake = passed.compareTo(MAX_TICK_DELAY) > 0 ? Duration.ZERO : passed;
    Map<Long, ProgressTracker> next = new HashMap<>();
    List<TurnProgress> progress = new ArrayList<>();
    for (RunningTurn turn : running.get()) {
      ProgressTracker before = trackers.get(turn.number());
      ProgressTracker tracker = before == null ? ProgressTracker.START : before.after(turn, awake);
      next.put(turn.number(), tracker);
      progress.add(tracker.progress(turn, limits.get()));
    }
    trackers = next;
    timer = progress.isEmpty() ? Cancellable.NONE : loop.schedule(TICK, this::check);
    turns.set(List.copyOf(progress));
    List<TurnProgress> stalled = progress.stream().filter(TurnProgress::isStalled).toList();
    stalledChatIds.set(
        stalled.stream().map(TurnProgress::chatId).collect(Collectors.toUnmodifiableSet()));
    statuses.set(statusesOf(stalled));
  }

  /** A chat's title is left out, because a status may appear in a notification or a report. */
  private List<ComponentStatus> statusesOf(List<TurnProgress> stalled) {
    if (stalled.isEmpty()) {
      return List.of();
    }
    boolean offered = stalled.stream().anyMatch(t -> t.stage() == TurnProgress.Stage.STOP_OFFERED);
    return List.of(
        new ComponentStatus(
            Component.CHAT_BACKEND,
            HealthLevel.DEGRADED,
            "%s made no progress for over %s."
                .formatted(
                    stalled.size() == 1 ? "A turn has" : stalled.size() + " turns have",
                    Durations.format(limits.get().holdAfter())),
            stalled.stream().map(turn -> new Evidence("Running turn", turn.activity())).toList(),
            offered
                ? "Stop the turn under Health, Turns, unless you know that its step takes long."
                : "The turn may be on a long step. New messages in its chat are held until it moves on."));
  }
}
