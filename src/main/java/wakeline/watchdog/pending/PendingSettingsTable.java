package wakeline.watchdog.pending;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import wakeline.watchdog.Setting;
import wakeline.watchdog.SettingState;
import wakeline.watchdog.SettingValue;
import wakeline.watchdog.Settings;
import wakeline.watchdog.SettingsCatalogue;
import wakeline.watchdog.TakesEffect;
import wakeline.watchdog.pending.PendingRestart.Status;
import wakeline.watchdog.pending.SavedSetting.RestartState;

/** One connection's saved values, at most one for each setting. */
record PendingSettingsTable(SettingsCatalogue catalogue, List<SavedSetting> entries) {

  PendingSettingsTable afterSave(
      SettingState now, SettingValue before, BootState boot, Instant at) {
    Setting setting = now.setting();
    String value = now.effective().toString();
    if (before.equals(now.effective())) {
      return this;
    }
    Optional<SavedSetting> unread =
        entryOf(setting)
            .map(it -> it.after(boot))
            .filter(it -> it.restartState() != RestartState.RESTARTED);
    String was = unread.map(SavedSetting::previousValue).orElse(before.toString());
    boolean takenBack =
        was.equals(value)
            && unread.filter(it -> it.restartState() == RestartState.NOT_RESTARTED).isPresent();
    List<SavedSetting> next = new ArrayList<>(without((it, _) -> it.equals(setting)).entries());
    if (!takenBack && !now.support().isInDoubt()) {
      next.add(SavedSetting.during(boot, setting.key(), was, value, at));
    }
    return new PendingSettingsTable(catalogue, List.copyOf(next));
  }

  /** A restart says nothing about a value that the file has lost, or that the gateway ignores. */
  PendingSettingsTable afterReading(Settings file) {
    return without(
        (setting, saved) ->
            file.of(setting).support().isInDoubt()
                || !file.of(setting).effective().toString().equals(saved.value()));
  }

  PendingSettingsTable afterObserving(Map<TakesEffect, BootState> boots) {
    return new PendingSettingsTable(
        catalogue,
        catalogue.settings().stream()
            .flatMap(s -> entryOf(s).map(it -> it.after(bootOf(s, boots))).stream())
            .toList());
  }

  PendingSettingsTable without(BiPredicate<Setting, SavedSetting> unwanted) {
    return new PendingSettingsTable(
        catalogue,
        catalogue.settings().stream()
            .flatMap(s -> entryOf(s).filter(it -> !unwanted.test(s, it)).stream())
            .toList());
  }

  List<PendingRestart> pending(Map<TakesEffect, BootState> boots) {
    return Stream.of(Status.values())
        .flatMap(status -> Stream.of(TakesEffect.values()).map(it -> group(it, status, boots)))
        .filter(group -> !group.settings().isEmpty())
        .toList();
  }

  private PendingRestart group(
      TakesEffect effect, Status status, Map<TakesEffect, BootState> boots) {
    return new PendingRestart(
        effect,
        status,
        catalogue.settings().stream()
            .filter(s -> s.takesEffect() == effect)
            .filter(
                s -> entryOf(s).filter(it -> status(it, bootOf(s, boots)) == status).isPresent())
            .toList());
  }

  private static Status status(SavedSetting saved, BootState now) {
    return switch (saved.restartState()) {
      case RESTARTED -> Status.RESTARTED;
      case UNSURE -> Status.UNSEEN;
      case NOT_RESTARTED -> now instanceof BootState.Unseen ? Status.UNSEEN : Status.WAITING;
    };
  }

  private static BootState bootOf(Setting setting, Map<TakesEffect, BootState> boots) {
    return boots.getOrDefault(setting.takesEffect(), new BootState.Unseen());
  }

  private Optional<SavedSetting> entryOf(Setting setting) {
    return entries.stream().filter(it -> it.key().equals(setting.key())).findFirst();
  }
}
