package wakeline.ui.health;

import java.time.Duration;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import wakeline.health.progress.ProgressLimits;
import wakeline.health.progress.TurnProgress;
import wakeline.health.progress.TurnWatch;
import wakeline.link.Outcome;
import wakeline.loop.Durations;
import wakeline.store.Commit;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.Tone;
import wakeline.watchdog.Value;
import wakeline.watchdog.ValueType;

/** The running turns, and the form for their two limits. */
final class TurnsViewModel {
  private static final ValueType TIME = new ValueType.Seconds(5, 86_400);

  private final TurnWatch watch;
  private final BiConsumer<String, Consumer<Outcome<Boolean>>> stopChat;
  private final FxBridge fx;
  private final ObservableValue<List<TurnProgress>> turns;
  private final StringProperty holdAfter = new SimpleStringProperty("");
  private final StringProperty stopAfter = new SimpleStringProperty("");
  private final ReadOnlyObjectWrapper<@Nullable Notice> saving = new ReadOnlyObjectWrapper<>();
  private final ReadOnlyObjectWrapper<@Nullable Notice> stopping = new ReadOnlyObjectWrapper<>();

  TurnsViewModel(
      TurnWatch watch, BiConsumer<String, Consumer<Outcome<Boolean>>> stopChat, FxBridge fx) {
    this.watch = watch;
    this.stopChat = stopChat;
    this.fx = fx;
    turns = fx.observe(watch.turns());
    turns.map(List::size).subscribe(_ -> stopping.set(null));
    fx.observe(watch.limits()).subscribe(this::fill);
    holdAfter.subscribe(_ -> saving.set(null));
    stopAfter.subscribe(_ -> saving.set(null));
  }

  ObservableValue<List<TurnProgress>> turns() {
    return turns;
  }

  StringProperty holdAfter() {
    return holdAfter;
  }

  StringProperty stopAfter() {
    return stopAfter;
  }

  ObservableValue<@Nullable Notice> saving() {
    return saving.getReadOnlyProperty();
  }

  ObservableValue<@Nullable Notice> stopping() {
    return stopping.getReadOnlyProperty();
  }

  static Badge badge(TurnProgress turn) {
    return switch (turn.stage()) {
      case ADVANCING -> new Badge("Working", Feather.ACTIVITY, Tone.GOOD);
      case WAITING -> Badge.plain("Waiting for you", Feather.USER);
      case UNHEARD -> new Badge("Not seen", Feather.EYE_OFF, Tone.WARN);
      case DEGRADED -> new Badge("Degraded", Feather.ALERT_TRIANGLE, Tone.WARN);
      case STOP_OFFERED -> new Badge("Stalled", Feather.X_OCTAGON, Tone.BAD);
    };
  }

  static String pace(TurnProgress turn) {
    String steps = Times.count(turn.steps(), "step") + " finished.";
    return turn.stalled().toSeconds() < 5
        ? steps
        : steps
            + " No progress for "
            + Times.length(turn.stalled())
            + (turn.isStalled() ? ", so new messages are held." : ".");
  }

  void stop(TurnProgress turn) {
    stopChat.accept(turn.chatId(), outcome -> fx.execute(() -> stopping.set(notice(outcome))));
  }

  void save() {
    try {
      var limits =
          new ProgressLimits(
              time("Hold new work", holdAfter.get()), time("Offer Stop", stopAfter.get()));
      watch.setLimits(limits, commit -> fx.execute(() -> saved(commit)));
    } catch (IllegalArgumentException refusal) {
      saving.set(new Notice(Tone.BAD, String.valueOf(refusal.getMessage())));
    }
  }

  private void saved(Commit<ProgressLimits> commit) {
    switch (commit) {
      case Commit.Done<ProgressLimits> done -> {
        fill(done.value());
        saving.set(new Notice(Tone.GOOD, "Saved. The limits apply at once."));
      }
      case Commit.Failed<ProgressLimits> failed ->
          saving.set(new Notice(Tone.BAD, failed.reason()));
    }
  }

  private void fill(ProgressLimits limits) {
    holdAfter.set(typed(limits.holdAfter()));
    stopAfter.set(typed(limits.stopAfter()));
  }

  /** In words that read back as the same time. */
  private static String typed(Duration time) {
    if (time.toDays() > 0) {
      return time.toHours() + " h";
    }
    boolean secondsLost = time.toHours() > 0 && time.toSecondsPart() > 0;
    return Durations.inWords(time) + (secondsLost ? " " + time.toSecondsPart() + " s" : "");
  }

  private static Duration time(String field, String text) {
    try {
      return Duration.ofSeconds(Math.round(((Value.Amount) TIME.parse(text)).number()));
    } catch (IllegalArgumentException refusal) {
      throw new IllegalArgumentException(field + ": " + refusal.getMessage(), refusal);
    }
  }

  private static @Nullable Notice notice(Outcome<Boolean> outcome) {
    return switch (outcome) {
      case Outcome.Ok<Boolean> _ -> null;
      case Outcome.Rejected<Boolean> refusal ->
          new Notice(Tone.BAD, "The gateway would not stop it: " + refusal.message());
      case Outcome.NeverSent<Boolean> _ ->
          new Notice(Tone.WARN, "The link is down, so the turn was not stopped.");
      case Outcome.MayHaveArrived<Boolean> _ ->
          new Notice(Tone.WARN, "The gateway did not answer, so the turn may still be running.");
    };
  }
}
