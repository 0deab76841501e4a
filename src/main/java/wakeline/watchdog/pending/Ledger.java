package wakeline.watchdog.pending;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import wakeline.watchdog.Catalogue;
import wakeline.watchdog.Setting;
import wakeline.watchdog.SettingState;
import wakeline.watchdog.Settings;
import wakeline.watchdog.TakesEffect;
import wakeline.watchdog.Value;
import wakeline.watchdog.pending.Pending.Standing;
import wakeline.watchdog.pending.Saved.Knowledge;

/** One connection's saved values, at most one for each setting. */
record Ledger(Catalogue catalogue, List<Saved> entries) {

  Ledger afterSave(SettingState now, Value before, Boot boot, Instant at) {
    Setting setting = now.setting();
    String value = now.effective().toString();
    if (before.equals(now.effective())) {
      return this;
    }
    Optional<Saved> unread =
        entryOf(setting)
            .map(it -> it.after(boot))
            .filter(it -> it.knowledge() != Knowledge.RESTARTED);
    String was = unread.map(Saved::was).orElse(before.toString());
    boolean takenBack =
        was.equals(value)
            && unread.filter(it -> it.knowledge() == Knowledge.NOT_RESTARTED).isPresent();
    List<Saved> next = new ArrayList<>(without((it, _) -> it.equals(setting)).entries());
    if (!takenBack && !now.support().isInDoubt()) {
      next.add(Saved.during(boot, setting.key(), was, value, at));
    }
    return new Ledger(catalogue, List.copyOf(next));
  }

  /** A restart says nothing about a value that the file has lost, or that the gateway ignores. */
  Ledger afterReading(Settings file) {
    return without(
        (setting, saved) ->
            file.of(setting).support().isInDoubt()
                || !file.of(setting).effective().toString().equals(saved.value()));
  }

  Ledger afterSeeing(Map<TakesEffect, Boot> boots) {
    return new Ledger(
        catalogue,
        catalogue.settings().stream()
            .flatMap(s -> entryOf(s).map(it -> it.after(bootOf(s, boots))).stream())
            .toList());
  }

  Ledger without(BiPredicate<Setting, Saved> unwanted) {
    return new Ledger(
        catalogue,
        catalogue.settings().stream()
            .flatMap(s -> entryOf(s).filter(it -> !unwanted.test(s, it)).stream())
            .toList());
  }

  List<Pending> pending(Map<TakesEffect, Boot> boots) {
    return Stream.of(Standing.values())
        .flatMap(standing -> Stream.of(TakesEffect.values()).map(it -> group(it, standing, boots)))
        .filter(group -> !group.settings().isEmpty())
        .toList();
  }

  private Pending group(TakesEffect effect, Standing standing, Map<TakesEffect, Boot> boots) {
    return new Pending(
        effect,
        standing,
        catalogue.settings().stream()
            .filter(s -> s.takesEffect() == effect)
            .filter(
                s ->
                    entryOf(s).filter(it -> standing(it, bootOf(s, boots)) == standing).isPresent())
            .toList());
  }

  private static Standing standing(Saved saved, Boot now) {
    return switch (saved.knowledge()) {
      case RESTARTED -> Standing.RESTARTED;
      case UNSURE -> Standing.UNSEEN;
      case NOT_RESTARTED -> now instanceof Boot.Unseen ? Standing.UNSEEN : Standing.WAITING;
    };
  }

  private static Boot bootOf(Setting setting, Map<TakesEffect, Boot> boots) {
    return boots.getOrDefault(setting.takesEffect(), new Boot.Unseen());
  }

  private Optional<Saved> entryOf(Setting setting) {
    return entries.stream().filter(it -> it.key().equals(setting.key())).findFirst();
  }
}
