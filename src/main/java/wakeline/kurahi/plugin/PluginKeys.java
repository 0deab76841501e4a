package wakeline.kurahi.plugin;

import static wakeline.watchdog.ValueType.UNBOUNDED;

import java.util.List;
import java.util.Map;
import wakeline.watchdog.Setting;
import wakeline.watchdog.SettingValue;
import wakeline.watchdog.SettingValue.Amount;
import wakeline.watchdog.SettingValue.Flag;
import wakeline.watchdog.SettingValue.None;
import wakeline.watchdog.SettingsCatalogue;
import wakeline.watchdog.SettingsSection;
import wakeline.watchdog.SettingsSection.Preset;
import wakeline.watchdog.TakesEffect;
import wakeline.watchdog.ValueType;
import wakeline.watchdog.ValueType.Count;
import wakeline.watchdog.ValueType.Line;
import wakeline.watchdog.ValueType.Millis;
import wakeline.watchdog.ValueType.Switch;

/** The keys of Kurahi's health-watchdog plugin, with the ranges and defaults of its schema. */
public final class PluginKeys {
  public static final String PLUGIN = "health-watchdog";

  static final Setting ENABLED =
      key(
          "enabled",
          "Health watchdog",
          "Checks the gateway's lease and port.",
          new Switch(),
          new Flag(true));
  static final Setting INTERVAL =
      key(
          "config.intervalMs",
          "Check interval",
          "The time between two checks.",
          new Millis(5000, UNBOUNDED),
          new Amount(60_000));
  static final Setting RESTART =
      key(
          "config.restart",
          "Restart",
          "Restarts a gateway that keeps failing.",
          new Switch(),
          new Flag(true));
  static final Setting THRESHOLD =
      key(
          "config.failureThreshold",
          "Failures before a restart",
          "Failed checks in a row.",
          new Count(1, UNBOUNDED),
          new Amount(3));
  static final Setting COOLDOWN =
      key(
          "config.restartCooldownMs",
          "Restart cooldown",
          "The least time between two attempts.",
          new Millis(10_000, UNBOUNDED),
          new Amount(300_000));
  static final Setting ESCALATE_AFTER =
      key(
          "config.escalateAfter",
          "Failures before an escalation",
          "Failed checks in a row.",
          new Count(1, UNBOUNDED),
          new Amount(6));
  static final Setting LEASE_STALE =
      key(
          "config.leaseStaleMs",
          "Lease goes stale after",
          "The lease is a file that Kurahi renews every 15 s to show that it is alive.",
          new Millis(5000, UNBOUNDED),
          new Amount(60_000));
  static final Setting PROBE_TIMEOUT =
      key(
          "config.probeTimeoutMs",
          "Port timeout",
          "The time allowed to accept a connection.",
          new Millis(100, UNBOUNDED),
          new Amount(2000));
  static final Setting PORT =
      key(
          "config.port",
          "Port",
          "Leave it empty to check the gateway's own port.",
          new Count(1, 65_535),
          new None());
  static final Setting SESSION =
      key(
          "config.escalation.sessionKey",
          "Session",
          "The Kurahi session that is told of a lasting fault, such as agent:main:main.",
          new Line(),
          new None());
  static final Setting MESSAGE =
      key(
          "config.escalation.message",
          "Message",
          "Leave it empty, and Kurahi's message names the problems.",
          new Line(),
          new None());
  static final Setting TARGETS =
      key(
          "config.targets",
          "Targets",
          "Each needs an id and a port, and may have a lease file.",
          new ValueType.TargetList(),
          new SettingValue.Targets(List.of()));

  static final SettingsCatalogue CATALOGUE =
      new SettingsCatalogue(
          "kolo.json",
          List.of(
              new SettingsSection(
                  "Failures",
                  "When checks fail",
                  "This watchdog runs inside the gateway, so it freezes and dies with it. For those"
                      + " cases, use Wakeline's guard.",
                  List.of(ENABLED, INTERVAL, RESTART, THRESHOLD, COOLDOWN, ESCALATE_AFTER),
                  List.of(
                      new Preset("Default", "Kurahi's own values.", Map.of()),
                      preset("Busy machine", "Rides out long stalls under load.", 60_000, 6),
                      preset("Fast recovery", "Restarts within a minute.", 15_000, 3)),
                  PluginForecast::reaction),
              new SettingsSection(
                  "Checks",
                  "What each check tests",
                  "A check passes if Kurahi has renewed its lease file recently and its port accepts connections.",
                  List.of(LEASE_STALE, PROBE_TIMEOUT, PORT),
                  List.of(),
                  PluginForecast::checks),
              new SettingsSection(
                  "Escalation",
                  "Who is told",
                  "An escalation comes once in each outage, and always goes into the audit log.",
                  List.of(SESSION, MESSAGE),
                  List.of(),
                  PluginForecast::escalation),
              new SettingsSection(
                  "Targets",
                  "Other services",
                  "These are checked and escalated too, and never restarted.",
                  List.of(TARGETS),
                  List.of(),
                  PluginForecast::targets)));

  private PluginKeys() {}

  private static Setting key(
      String path, String label, String help, ValueType type, SettingValue byDefault) {
    return new Setting(
        "plugins.entries." + PLUGIN + "." + path,
        label,
        help,
        type,
        byDefault,
        TakesEffect.AT_RESTART_BY_SAVE);
  }

  /** A preset escalates together with the restart, because a later escalation would never come. */
  private static Preset preset(String name, String help, int intervalMs, int failures) {
    return new Preset(
        name,
        help,
        Map.of(
            INTERVAL,
            new Amount(intervalMs),
            THRESHOLD,
            new Amount(failures),
            ESCALATE_AFTER,
            new Amount(failures)));
  }
}
