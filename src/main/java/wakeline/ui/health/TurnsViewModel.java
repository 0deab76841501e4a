package wakeline.ui.health;

import java.time.Duration;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import wakeline.health.progress.ProgressLimits;
import wakeline.health.progress.TurnMonitor;
import wakeline.health.progress.TurnProgress;
import wakeline.io.Errors;
import wakeline.link.CallResult;
import wakeline.loop.Durations;
import wakeline.store.StoreResult;
import wakeline.ui.kit.Badge;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.Texts;
import wakeline.ui.kit.TimeText;
import wakeline.ui.kit.Tone;
import wakeline.watchdog.SettingValue;
import wakeline.watchdog.ValueType;

/** Follows the running turns, and validates and saves their two limits. */
final class TurnsViewModel {
  private static final ValueType TIME = new ValueType.Seconds(5, 86_400);

  private final TurnMonitor monitor;
  private final BiConsumer<String, Consumer<CallResult<Boolean>>> stopChat;
  private final FxBridge bridge;
  private final ObservableValue<List<TurnProgress>> turns;
  private final StringProperty holdAfter = new SimpleStringProperty("");
  private final StringProperty stopAfter = new SimpleStringProperty("");
  private final ObjectProperty<@Nullable Notice> saveNotice = new SimpleObjectProperty<>();
  private final ObjectProperty<@Nullable Notice> stopNotice = new SimpleObjectProperty<>();

  TurnsViewModel(
      TurnMonitor monitor,
      BiConsumer<String, Consumer<CallResult<Boolean>>> stopChat,
      FxBridge bridge) {
    this.monitor = monitor;
    this.stopChat = stopChat;
    this.bridge = bridge;
    turns = bridge.observe(monitor.turns());
    turns.map(List::size).subscribe(_ -> stopNotice.set(null));
    bridge.observe(monitor.limits()).subscribe(this::fill);
    holdAfter.subscribe(_ -> saveNotice.set(null));
    stopAfter.subscribe(_ -> saveNotice.set(null));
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

  ObservableValue<@Nullable Notice> saveNotice() {
    return saveNotice;
  }

  ObservableValue<@Nullable Notice> stopNotice() {
    return stopNotice;
  }

  static Badge badge(TurnProgress turn) {
    return switch (turn.stage()) {
      case ADVANCING -> new Badge("Working", Feather.ACTIVITY, Tone.GOOD);
      case WAITING -> Badge.neutral("Waiting for you", Feather.USER);
      case UNHEARD -> Badge.NOT_SEEN;
      case DEGRADED -> new Badge("No progress", Feather.ALERT_TRIANGLE, Tone.WARN);
      case STOP_OFFERED -> new Badge("Stalled", Feather.X_OCTAGON, Tone.BAD);
    };
  }

  static String progressText(TurnProgress turn) {
    String steps = Texts.count(turn.steps(), "step") + " finished.";
    return turn.stalled().toSeconds() < 5
        ? steps
        : steps
            + " No progress for "
            + TimeText.duration(turn.stalled())
            + (turn.isStalled() ? ", so new messages are held." : ".");
  }

  void stop(TurnProgress turn) {
    stopChat.accept(turn.chatId(), bridge.onFxThread(result -> stopNotice.set(notice(result))));
  }

  void save() {
    try {
      var limits =
          new ProgressLimits(
              parse("Hold new work", holdAfter.get()), parse("Offer Stop", stopAfter.get()));
      monitor.setLimits(limits, bridge.onFxThread(this::onSaved));
    } catch (IllegalArgumentException error) {
      saveNotice.set(Notice.bad(Errors.message(error)));
    }
  }

  private void onSaved(StoreResult<ProgressLimits> result) {
    switch (result) {
      case StoreResult.Ok<ProgressLimits> done -> {
        fill(done.value());
        saveNotice.set(Notice.good("Saved. The limits apply at once."));
      }
      case StoreResult.Failed<ProgressLimits> failed -> saveNotice.set(Notice.bad(failed.reason()));
    }
  }

  private void fill(ProgressLimits limits) {
    holdAfter.set(format(limits.holdAfter()));
    stopAfter.set(format(limits.stopAfter()));
  }

  /** Formats a time so that it parses back to the same value. */
  private static String format(Duration time) {
    if (time.toDays() > 0) {
      return time.toHours() + " h";
    }
    boolean secondsLost = time.toHours() > 0 && time.toSecondsPart() > 0;
    return Durations.format(time) + (secondsLost ? " " + time.toSecondsPart() + " s" : "");
  }

  private static Duration parse(String field, String text) {
    try {
      return Duration.ofSeconds(Math.round(((SettingValue.Amount) TIME.parse(text)).number()));
    } catch (IllegalArgumentException error) {
      throw new IllegalArgumentException(field + ": " + error.getMessage(), error);
    }
  }

  private static @Nullable Notice notice(CallResult<Boolean> result) {
    return switch (result) {
      case CallResult.Ok<Boolean> _ -> null;
      case CallResult.Rejected<Boolean> error ->
          Notice.bad("The gateway would not stop the turn: " + error.message());
      case CallResult.Failed<Boolean> failed ->
          Notice.bad("The turn was not stopped. " + failed.message());
      case CallResult.NeverSent<Boolean> _ ->
          Notice.warn("The connection is down, so the turn was not stopped.");
      case CallResult.MayHaveArrived<Boolean> _ ->
          Notice.warn("The gateway did not answer, so the turn may still be running.");
    };
  }
}
