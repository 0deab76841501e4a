package wakeline.hermes.config.catalogue;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import wakeline.loop.Durations;
import wakeline.watchdog.ProbeTimeline;
import wakeline.watchdog.Setting;
import wakeline.watchdog.SettingValue;
import wakeline.watchdog.SettingValue.Amount;
import wakeline.watchdog.SettingValue.Flag;
import wakeline.watchdog.SettingsDraft;
import wakeline.watchdog.SettingsForecast;
import wakeline.watchdog.SettingsSection;
import wakeline.watchdog.SettingsSection.Preset;
import wakeline.watchdog.TakesEffect;
import wakeline.watchdog.ValueType;
import wakeline.watchdog.ValueType.Count;
import wakeline.watchdog.ValueType.Seconds;
import wakeline.watchdog.ValueType.Switch;

/** The settings of Hermes's loop watchdog. */
public final class LoopSection {
  public static final Setting ENABLED =
      key(
          "loop_watchdog",
          "Loop watchdog",
          "Ends the gateway service when it stops responding.",
          new Switch(),
          new Flag(true));
  public static final Setting INTERVAL =
      key(
          "loop_watchdog_probe_interval_s",
          "Probe interval",
          "How long the watchdog waits between two checks.",
          new Seconds(1, 3600),
          new Amount(30));
  public static final Setting TIMEOUT =
      key(
          "loop_watchdog_probe_timeout_s",
          "Probe timeout",
          "How long the gateway service has to answer a check.",
          new Seconds(1, 600),
          new Amount(10));
  public static final Setting STRIKES =
      key(
          "loop_watchdog_max_strikes",
          "Strikes",
          "How many checks in a row must fail before the exit.",
          new Count(1, 1000),
          new Amount(3));

  public static final SettingsSection SECTION =
      new SettingsSection(
          "Freezes",
          "When the gateway service freezes",
          "The gateway service (“hermes gateway”) runs your bots and scheduled jobs. This watchdog does not cover the chat server.",
          List.of(ENABLED, INTERVAL, TIMEOUT, STRIKES),
          List.of(
              new Preset("Default", "Hermes's own values.", Map.of()),
              preset("Busy machine", "Rides out long stalls under load or swapping.", 30, 20, 5),
              preset("Fast recovery", "Ends a frozen gateway service within a minute.", 10, 10, 3)),
          LoopSection::forecast);

  /**
   * This is over twice the default's latest exit, and more than the "Busy machine" preset needs.
   */
  private static final Duration LONG_FREEZE = Duration.ofMinutes(5);

  /** A machine that swaps or resumes can stall a healthy process for this long. */
  private static final Duration ORDINARY_STALL = Duration.ofSeconds(20);

  private LoopSection() {}

  private static Setting key(
      String name, String label, String help, ValueType type, SettingValue defaultValue) {
    return new Setting(
        "gateway." + name,
        List.of(name),
        label,
        help,
        type,
        defaultValue,
        TakesEffect.AT_GATEWAY_RESTART);
  }

  private static Preset preset(String name, String help, int interval, int timeout, int strikes) {
    return new Preset(
        name,
        help,
        Map.of(
            INTERVAL,
            new Amount(interval),
            TIMEOUT,
            new Amount(timeout),
            STRIKES,
            new Amount(strikes)));
  }

  private static SettingsForecast forecast(SettingsDraft draft) {
    String message = KillWindow.message(draft::of);
    Optional<KillWindow> found = KillWindow.of(draft::of);
    if (found.isEmpty()) {
      return new SettingsForecast(false, message, "");
    }
    KillWindow window = found.get();
    List<String> warnings = new ArrayList<>();
    if (window.latest().compareTo(LONG_FREEZE) > 0) {
      warnings.add(
          ("These values would hide a real freeze for up to %s, with no replies and no scheduled"
                  + " jobs. If the watchdog keeps firing, its stack dump shows where it freezes.")
              .formatted(Durations.format(window.latest())));
    }
    if (window.earliest().compareTo(ORDINARY_STALL) < 0) {
      warnings.add(
          "A short stall on a busy machine could end a healthy gateway service, and its work.");
    }
    var exit = new ProbeTimeline.Step("Exit", (int) draft.number(STRIKES));
    return new SettingsForecast(
        !draft.isIgnored(ENABLED),
        draft.isIgnored(ENABLED)
            ? "These values would apply only to a newer Hermes. There: " + message
            : message,
        "It survives any shorter stall. After an exit, it comes back only if a supervisor such as systemd runs it.",
        Optional.of(
            new ProbeTimeline("Freeze", draft.time(INTERVAL), draft.time(TIMEOUT), List.of(exit))),
        List.copyOf(warnings));
  }
}
