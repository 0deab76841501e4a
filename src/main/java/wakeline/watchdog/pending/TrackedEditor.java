package wakeline.watchdog.pending;

import java.io.IOException;
import java.time.Instant;
import java.time.InstantSource;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import wakeline.watchdog.ConfigSnapshot;
import wakeline.watchdog.SaveResult;
import wakeline.watchdog.SaveResult.Receipt;
import wakeline.watchdog.Setting;
import wakeline.watchdog.SettingChange;
import wakeline.watchdog.SettingValue;
import wakeline.watchdog.Settings;
import wakeline.watchdog.SettingsCatalogue;
import wakeline.watchdog.SettingsEditor;
import wakeline.watchdog.TakesEffect;

/**
 * An editor that records, with each save, which process has yet to read it.
 *
 * @param bootCheck blocks while it checks the process that reads a kind of setting
 */
public record TrackedEditor(
    SettingsEditor editor,
    PendingRestartTracker restarts,
    Function<TakesEffect, BootState> bootCheck,
    InstantSource clock)
    implements SettingsEditor {

  private interface Write {
    SaveResult run() throws IOException;
  }

  private record BootSample(BootState boot, Instant at) {}

  @Override
  public SettingsCatalogue catalogue() {
    return editor.catalogue();
  }

  @Override
  public ConfigSnapshot open() throws IOException {
    ConfigSnapshot snapshot = editor.open();
    restarts.change(table -> table.afterReading(snapshot.settings()));
    return snapshot;
  }

  @Override
  public SaveResult save(List<SettingChange> changes) throws IOException {
    return tracked(() -> editor.save(changes));
  }

  @Override
  public SaveResult save(List<SettingChange> changes, Settings shown) throws IOException {
    return tracked(() -> editor.save(changes, shown));
  }

  @Override
  public SaveResult undo(Receipt receipt) throws IOException {
    return tracked(() -> editor.undo(receipt));
  }

  /**
   * The process is checked after the write, so that no earlier start counts as a restart. If the
   * write itself causes the restart, it is checked before.
   */
  private SaveResult tracked(Write write) throws IOException {
    Map<TakesEffect, BootSample> samples = new EnumMap<>(TakesEffect.class);
    TakesEffect caused = TakesEffect.AT_RESTART_BY_SAVE;
    if (catalogue().settings().stream().anyMatch(it -> it.takesEffect() == caused)) {
      samples.put(caused, now(caused));
    }
    SaveResult result = write.run();
    result.receipt().ifPresent(receipt -> track(receipt, samples));
    restarts.change(table -> table.afterReading(result.settings()));
    return result;
  }

  private void track(Receipt receipt, Map<TakesEffect, BootSample> samples) {
    for (Setting setting : receipt.changed()) {
      if (setting.takesEffect() != TakesEffect.AT_NEXT_TURN) {
        BootSample sample = samples.computeIfAbsent(setting.takesEffect(), this::now);
        SettingValue before = receipt.before().settings().of(setting).effective();
        restarts.change(
            table ->
                table.afterSave(
                    receipt.after().settings().of(setting), before, sample.boot(), sample.at()));
      }
    }
    samples.forEach(
        (kind, sample) ->
            restarts.observe(
                kind == TakesEffect.AT_RESTART_BY_SAVE ? bootCheck.apply(kind) : sample.boot(),
                List.of(kind)));
  }

  private BootSample now(TakesEffect kind) {
    Instant at = clock.instant();
    return new BootSample(bootCheck.apply(kind), at);
  }
}
