package wakeline.hermes.config.catalogue;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import wakeline.loop.Durations;
import wakeline.watchdog.Setting;
import wakeline.watchdog.SettingValue;
import wakeline.watchdog.SettingsDraft;
import wakeline.watchdog.SettingsForecast;
import wakeline.watchdog.SettingsSection;
import wakeline.watchdog.TakesEffect;
import wakeline.watchdog.ValueType;
import wakeline.watchdog.ValueType.Seconds;

/** The settings for what Hermes's web server does with a chat whose client has gone. */
public final class DisconnectSection {
  public static final Setting GRACE =
      key(
          "ws_orphan_reap_grace_s",
          "Grace after you leave",
          "How long a chat is left alone. Off keeps it open for good.",
          new ValueType.Timeout(false),
          20);
  public static final Setting IDLE =
      key(
          "ws_orphan_activity_stale_s",
          "Idle time allowed",
          "After the grace, a task is stopped once it is idle this long. 0 stops even a busy one.",
          new Seconds(0, ValueType.UNBOUNDED),
          600);
  public static final Setting PING_INTERVAL =
      key(
          "ws_ping_interval",
          "Server's ping interval",
          "How often it checks that you are there. Not on a loopback address.",
          new Seconds(1, ValueType.UNBOUNDED),
          20);
  public static final Setting PING_TIMEOUT =
      key(
          "ws_ping_timeout",
          "Server's ping timeout",
          "The silence after which you count as gone.",
          new Seconds(1, ValueType.UNBOUNDED),
          20);

  static final SettingsSection SECTION =
      new SettingsSection(
          "Closing the lid",
          "Will my task survive when I close the lid?",
          "For a gateway on another machine. One on this computer sleeps when the computer does.",
          List.of(GRACE, IDLE, PING_INTERVAL, PING_TIMEOUT),
          List.of(),
          DisconnectSection::forecast);

  private DisconnectSection() {}

  private static Setting key(String name, String label, String help, ValueType type, int seconds) {
    return new Setting(
        "dashboard." + name,
        label,
        help,
        type,
        new SettingValue.Amount(seconds),
        TakesEffect.AT_SERVER_RESTART);
  }

  private static SettingsForecast forecast(SettingsDraft draft) {
    if (draft.isIgnored(GRACE)) {
      return new SettingsForecast(
          true,
          "Probably. This Hermes has no setting for it, and 0.19 lets a running task finish.",
          "A task that needs your approval cannot get it while you are away.");
    }
    if (draft.number(GRACE) == 0) {
      return new SettingsForecast(
          true,
          "Yes. Hermes never stops a task because you left.",
          StallSection.applies(draft, StallSection.TURN)
              ? "As at any time, one that shows no activity for %s is stopped."
                  .formatted(Durations.format(draft.time(StallSection.TURN)))
              : "",
          Optional.empty(),
          List.of("Abandoned chats then stay open on the server, and hold its memory."));
    }
    String noticed =
        "It notices a sleeping laptop within %s, unless it listens on loopback only."
            .formatted(Durations.format(draft.time(PING_INTERVAL).plus(draft.time(PING_TIMEOUT))));
    if (draft.isIgnored(IDLE) || draft.number(IDLE) == 0) {
      return new SettingsForecast(
          false,
          "No. Hermes stops a running task %s after it notices that you left."
              .formatted(Durations.format(draft.time(GRACE))),
          noticed + " Turn the grace off to let tasks finish.");
    }
    Duration idle =
        StallSection.applies(draft, StallSection.TURN)
            ? Durations.min(draft.time(IDLE), draft.time(StallSection.TURN))
            : draft.time(IDLE);
    return new SettingsForecast(
        true,
        "Yes, as long as it keeps working. Hermes stops it only after %s without activity."
            .formatted(Durations.format(idle)),
        "A task that needs your approval cannot get it while you are away.");
  }
}
