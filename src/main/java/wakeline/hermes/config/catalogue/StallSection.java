package wakeline.hermes.config.catalogue;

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

/** Hermes's timeouts for one turn that shows no activity, in a gateway that is otherwise well. */
public final class StallSection {
  public static final Setting TURN =
      timeout(
          "agent.turn_liveness.timeout_s",
          "Stop any idle turn",
          "Hermes stops any turn that is idle this long, wherever it was started.",
          600,
          TakesEffect.AT_NEXT_TURN);
  public static final Setting PLATFORM_TURN =
      timeout(
          "agent.gateway_timeout",
          "Stop a bot's idle turn",
          "The same, for turns that come from Telegram, Slack and other bots.",
          1800,
          TakesEffect.AT_GATEWAY_RESTART);
  public static final Setting NOTICE =
      timeout(
          "agent.session_stall_timeout",
          "Tell a waiting sender",
          "A bot tells the sender when their message has waited behind a turn that is idle this long. Nothing is stopped.",
          300,
          TakesEffect.AT_GATEWAY_RESTART);

  static final SettingsSection SECTION =
      new SettingsSection(
          "Stalled turns",
          "When a turn stalls",
          "These count the time since a turn last showed activity, not its whole length.",
          List.of(TURN, PLATFORM_TURN, NOTICE),
          List.of(),
          StallSection::forecast);

  private StallSection() {}

  private static Setting timeout(
      String key, String label, String help, int seconds, TakesEffect takesEffect) {
    return new Setting(
        key,
        label,
        help,
        new ValueType.Timeout(false),
        new SettingValue.Amount(seconds),
        takesEffect);
  }

  /** Returns whether the timeout is one that this gateway would act on. */
  static boolean applies(SettingsDraft draft, Setting timeout) {
    return !draft.isIgnored(timeout) && draft.number(timeout) > 0;
  }

  private static SettingsForecast forecast(SettingsDraft draft) {
    boolean everywhere = applies(draft, TURN);
    Optional<String> onPlatforms =
        Optional.of(PLATFORM_TURN)
            .filter(
                it -> applies(draft, it) && (!everywhere || draft.number(it) < draft.number(TURN)))
            .map(it -> "A bot's idle turn is stopped after " + describe(draft, it) + ".");
    return new SettingsForecast(
        everywhere,
        everywhere
            ? "A turn that shows no activity for " + describe(draft, TURN) + " is stopped."
            : "A stalled turn in a chat stays stalled until you stop it.",
        onPlatforms.orElse(""));
  }

  private static String describe(SettingsDraft draft, Setting timeout) {
    return Durations.format(draft.time(timeout));
  }
}
