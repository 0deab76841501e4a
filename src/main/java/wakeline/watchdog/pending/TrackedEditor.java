package wakeline.watchdog.pending;

import java.io.IOException;
import java.time.Instant;
import java.time.InstantSource;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import wakeline.watchdog.Catalogue;
import wakeline.watchdog.Change;
import wakeline.watchdog.Revision;
import wakeline.watchdog.SaveReport;
import wakeline.watchdog.SaveReport.Receipt;
import wakeline.watchdog.Setting;
import wakeline.watchdog.Settings;
import wakeline.watchdog.SettingsEditor;
import wakeline.watchdog.TakesEffect;
import wakeline.watchdog.Value;

/**
 * An editor that notes, with each save, which process has yet to read it.
 *
 * @param look blocks for a fresh look at the process that reads a kind of setting
 */
public record TrackedEditor(
    SettingsEditor editor, Restarts restarts, Function<TakesEffect, Boot> look, InstantSource clock)
    implements SettingsEditor {

  private interface Write {
    SaveReport run() throws IOException;
  }

  private record Moment(Boot boot, Instant at) {}

  @Override
  public Catalogue catalogue() {
    return editor.catalogue();
  }

  @Override
  public Revision open() throws IOException {
    Revision revision = editor.open();
    restarts.change(ledger -> ledger.afterReading(revision.settings()));
    return revision;
  }

  @Override
  public SaveReport save(List<Change> changes) throws IOException {
    return noted(() -> editor.save(changes));
  }

  @Override
  public SaveReport save(List<Change> changes, Settings shown) throws IOException {
    return noted(() -> editor.save(changes, shown));
  }

  @Override
  public SaveReport undo(Receipt receipt) throws IOException {
    return noted(() -> editor.undo(receipt));
  }

  /** The look follows the write, so that no boot before it counts; unless the write causes one. */
  private SaveReport noted(Write write) throws IOException {
    Map<TakesEffect, Moment> moments = new EnumMap<>(TakesEffect.class);
    TakesEffect caused = TakesEffect.AT_RESTART_BY_SAVE;
    if (catalogue().settings().stream().anyMatch(it -> it.takesEffect() == caused)) {
      moments.put(caused, now(caused));
    }
    SaveReport report = write.run();
    report.receipt().ifPresent(receipt -> note(receipt, moments));
    restarts.change(ledger -> ledger.afterReading(report.settings()));
    return report;
  }

  private void note(Receipt receipt, Map<TakesEffect, Moment> moments) {
    for (Setting setting : receipt.changed()) {
      if (setting.takesEffect() != TakesEffect.AT_NEXT_TURN) {
        Moment moment = moments.computeIfAbsent(setting.takesEffect(), this::now);
        Value before = receipt.before().settings().of(setting).effective();
        restarts.change(
            ledger ->
                ledger.afterSave(
                    receipt.after().settings().of(setting), before, moment.boot(), moment.at()));
      }
    }
    moments.forEach(
        (kind, moment) ->
            restarts.see(
                kind == TakesEffect.AT_RESTART_BY_SAVE ? look.apply(kind) : moment.boot(),
                List.of(kind)));
  }

  private Moment now(TakesEffect kind) {
    Instant at = clock.instant();
    return new Moment(look.apply(kind), at);
  }
}
