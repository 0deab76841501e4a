package wakeline.hermes.config.catalogue;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import wakeline.loop.Durations;
import wakeline.watchdog.Setting;
import wakeline.watchdog.SettingValue.Amount;
import wakeline.watchdog.SettingValue.Flag;
import wakeline.watchdog.SettingsDraft;
import wakeline.watchdog.SettingsForecast;
import wakeline.watchdog.SettingsSection;
import wakeline.watchdog.TakesEffect;
import wakeline.watchdog.ValueType;

/** The two other watchdogs that end a Hermes gateway: its own during a start, and systemd's. */
public final class ProcessSections {
  public static final Setting STARTUP_ENABLED =
      new Setting(
          "gateway.startup_watchdog",
          "Startup watchdog",
          "Ends a gateway service that hangs while it starts.",
          new ValueType.Switch(),
          new Flag(true),
          TakesEffect.AT_GATEWAY_RESTART);
  public static final Setting STARTUP_TIMEOUT =
      new Setting(
          "gateway.startup_watchdog_timeout_seconds",
          "Time to start",
          "How long the gateway service may take to start.",
          new ValueType.Seconds(30, ValueType.UNBOUNDED),
          new Amount(300),
          TakesEffect.AT_GATEWAY_RESTART);
  public static final Setting SYSTEMD_TIMEOUT =
      new Setting(
          "gateway.systemd_watchdog_seconds",
          "systemd's watchdog",
          "How long the gateway service may go without reporting before systemd ends it, in whole seconds.",
          new ValueType.Timeout(true),
          new Amount(0),
          TakesEffect.AT_REINSTALL);

  static final SettingsSection STARTUP =
      new SettingsSection(
          "Startup",
          "When a start hangs",
          "The loop watchdog begins only once the gateway service is up. This one covers the time before.",
          List.of(STARTUP_ENABLED, STARTUP_TIMEOUT),
          List.of(),
          ProcessSections::startup);

  static final SettingsSection SYSTEMD =
      new SettingsSection(
          "systemd",
          "When the whole process hangs",
          "This applies only if systemd runs the gateway service. systemd watches from outside, so it acts even when the loop watchdog has frozen too.",
          List.of(SYSTEMD_TIMEOUT),
          List.of(),
          ProcessSections::systemd);

  private ProcessSections() {}

  private static SettingsForecast startup(SettingsDraft draft) {
    if (draft.isIgnored(STARTUP_ENABLED) || !draft.isOn(STARTUP_ENABLED)) {
      return new SettingsForecast(
          false, "A start that hangs stays hung until someone ends it.", "");
    }
    if (Double.isNaN(draft.number(STARTUP_TIMEOUT))) {
      return new SettingsForecast(false, "With this time, every start is ended at once.", "");
    }
    return new SettingsForecast(
        true,
        "A start that hangs is ended after " + Durations.format(draft.time(STARTUP_TIMEOUT)) + ".",
        "A start that is still making progress gets more time.");
  }

  private static SettingsForecast systemd(SettingsDraft draft) {
    Duration limit = draft.time(SYSTEMD_TIMEOUT);
    if (limit.isZero() || draft.isIgnored(SYSTEMD_TIMEOUT)) {
      return new SettingsForecast(true, "systemd acts only when the gateway service exits.", "");
    }
    List<String> warnings =
        KillWindow.of(draft::of)
            .filter(
                loop ->
                    !draft.isIgnored(LoopSection.ENABLED) && limit.compareTo(loop.latest()) <= 0)
            .map(
                loop ->
                    ("systemd may act before the loop watchdog, which takes up to %s. Then the loop"
                            + " watchdog leaves no stack dump.")
                        .formatted(Durations.format(loop.latest())))
            .stream()
            .toList();
    return new SettingsForecast(
        true,
        "systemd ends and relaunches a gateway service that is silent for "
            + Durations.format(limit)
            + ".",
        "",
        Optional.empty(),
        warnings);
  }
}
