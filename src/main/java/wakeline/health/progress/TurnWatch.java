package wakeline.health.progress;

import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import wakeline.chat.RunningTurn;
import wakeline.health.Evidence;
import wakeline.health.Part;
import wakeline.health.Row;
import wakeline.health.Verdict;
import wakeline.loop.Cancellable;
import wakeline.loop.Durations;
import wakeline.loop.Loop;
import wakeline.loop.Published;
import wakeline.loop.Publisher;
import wakeline.store.Commit;

/** Looks at the running turns once a second, and only while there are any. Any thread may call. */
public final class TurnWatch {
  private static final Duration TICK = Duration.ofSeconds(1);

  /** A longer time between two ticks was spent asleep, where the clock counts a suspend. */
  private static final Duration LATEST_TICK = Duration.ofSeconds(5);

  private final Loop loop;
  private final Published<List<RunningTurn>> running;
  private final LimitStore store;
  private final Publisher<ProgressLimits> limits = new Publisher<>(ProgressLimits.DEFAULT);
  private final Publisher<List<TurnProgress>> turns = new Publisher<>(List.of());
  private final Publisher<List<Row>> findings = new Publisher<>(List.of());
  private final Cancellable subscription;
  private Map<Long, Pace> paces = Map.of();
  private Cancellable timer = Cancellable.NONE;
  private Duration lookedAt = Duration.ZERO;

  /** Watches turns that are published on the loop. */
  public TurnWatch(Loop loop, Published<List<RunningTurn>> running, LimitStore store) {
    this.loop = loop;
    this.running = running;
    this.store = store;
    subscription = running.subscribe(this::changed);
    store.load(this::apply);
  }

  /** Oldest first. */
  public Published<List<TurnProgress>> turns() {
    return turns;
  }

  /** The chat backend's row while a turn is stalled, and otherwise nothing. */
  public Published<List<Row>> findings() {
    return findings;
  }

  public Published<ProgressLimits> limits() {
    return limits;
  }

  /** Applies the limits, to the running turns too, once they are on disk. */
  public void setLimits(ProgressLimits next, Consumer<Commit<ProgressLimits>> done) {
    store.save(
        next,
        commit -> {
          if (commit instanceof Commit.Done<ProgressLimits>) {
            apply(next);
          }
          loop.execute(() -> done.accept(commit));
        });
  }

  public void close() {
    subscription.cancel();
    loop.execute(() -> timer.cancel());
  }

  private void apply(ProgressLimits next) {
    loop.execute(() -> limits.set(next));
  }

  /** This hears of every token, so it leaves all but a turn's start and end to the next tick. */
  private void changed(List<RunningTurn> now) {
    if (now.size() != paces.size() || !now.stream().allMatch(t -> paces.containsKey(t.number()))) {
      look();
    }
  }

  private void look() {
    timer.cancel();
    Duration passed = loop.elapsed().minus(lookedAt);
    lookedAt = loop.elapsed();
    Duration awake = passed.compareTo(LATEST_TICK) > 0 ? Duration.ZERO : passed;
    Map<Long, Pace> next = new HashMap<>();
    List<TurnProgress> judged = new ArrayList<>();
    for (RunningTurn turn : running.get()) {
      Pace before = paces.get(turn.number());
      Pace pace = before == null ? Pace.START : before.after(turn, awake);
      next.put(turn.number(), pace);
      judged.add(pace.judge(turn, limits.get()));
    }
    paces = next;
    timer = judged.isEmpty() ? Cancellable.NONE : loop.schedule(TICK, this::look);
    turns.set(List.copyOf(judged));
    findings.set(rows(judged.stream().filter(TurnProgress::isStalled).toList()));
  }

  /** No chat's title goes in, because a row may reach a notification or a report. */
  private List<Row> rows(List<TurnProgress> stalled) {
    if (stalled.isEmpty()) {
      return List.of();
    }
    boolean offered = stalled.stream().anyMatch(t -> t.stage() == TurnProgress.Stage.STOP_OFFERED);
    return List.of(
        new Row(
            Part.CHAT_BACKEND,
            Verdict.DEGRADED,
            "%s made no progress for over %s."
                .formatted(
                    stalled.size() == 1 ? "A turn has" : stalled.size() + " turns have",
                    Durations.format(limits.get().holdAfter())),
            stalled.stream().map(turn -> new Evidence("Running turn", turn.doing())).toList(),
            offered
                ? "Stop it under Turns, unless it is on a step that you know to be long."
                : "It may be on a long step. New messages are held until it moves on."));
  }
}
