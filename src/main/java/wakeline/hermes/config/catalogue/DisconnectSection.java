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
          "Wait after you disconnect",
          "How long Hermes keeps a chat running after you disconnect. With “off”, it never stops one for that.",
          new ValueType.Timeout(false),
          20);
  public static final Setting IDLE =
      key(
          "ws_orphan_activity_stale_s",
          "Idle time allowed",
          "After that wait, Hermes stops a task that has been idle this long. With 0, it stops even a busy one.",
          new Seconds(0, ValueType.UNBOUNDED),
          600);
  public static final Setting PING_INTERVAL =
      key(
          "ws_ping_interval",
          "Chat server's ping interval",
          "How often the chat server checks that you are connected. It does not check if it listens only on localhost.",
          new Seconds(1, ValueType.UNBOUNDED),
          20);
  public static final Setting PING_TIMEOUT =
      key(
          "ws_ping_timeout",
          "Chat server's ping timeout",
          "How long the chat server waits for an answer before it counts you as disconnected.",
          new Seconds(1, ValueType.UNBOUNDED),
          20);

  static final SettingsSection SECTION =
      new SettingsSection(
          "Closing the lid",
          "Will my task survive when I close the lid?",
          "This applies to a gateway on another machine. A gateway on this computer sleeps when the computer does.",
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
              ? "Hermes still stops any task that shows no activity for %s."
                  .formatted(Durations.format(draft.time(StallSection.TURN)))
              : "",
          Optional.empty(),
          List.of("Abandoned chats then stay open on the chat server, and use its memory."));
    }
    String noticed =
        "The chat server notices a sleeping laptop within %s, unless it listens only on localhost."
            .formatted(Durations.format(draft.time(PING_INTERVAL).plus(draft.time(PING_TIMEOUT))));
    if (draft.isIgnored(IDLE) || draft.number(IDLE) == 0) {
      return new SettingsForecast(
          false,
          "No. Hermes stops a running task %s after it notices that you left."
              .formatted(Durations.format(draft.time(GRACE))),
          noticed + " Set “Wait after you disconnect” to off to let tasks finish.");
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
