package wakeline.ui.desktop;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import javafx.stage.FileChooser;
import javafx.stage.Stage;
import wakeline.desktop.Browser;
import wakeline.desktop.diagnostics.DiagnosticsWriter;
import wakeline.io.Errors;
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.Tone;
import wakeline.ui.shell.MainView;

/** What helps with a bug report: the log folder, and the bundle of diagnostics. */
final class SupportActions {
  private final Stage stage;
  private final MainView view;
  private final WindowServices services;

  SupportActions(Stage stage, MainView view, WindowServices services) {
    this.stage = stage;
    this.view = view;
    this.services = services;
  }

  void openLogFolder() {
    services
        .background()
        .execute(
            () -> {
              try {
                Browser.showFolder(services.logs());
              } catch (IOException e) {
                showNotice(
                    Tone.INFO,
                    "No file manager could be started. The logs are in " + services.logs() + ".");
              }
            });
  }

  void saveDiagnostics() {
    var chooser = new FileChooser();
    chooser.setTitle("Save diagnostics");
    chooser.setInitialDirectory(
        Files.isDirectory(services.home()) ? services.home().toFile() : null);
    chooser.setInitialFileName(
        "wakeline-diagnostics-" + LocalDate.now(ZoneId.systemDefault()) + ".zip");
    chooser.getExtensionFilters().add(new FileChooser.ExtensionFilter("Zip archives", "*.zip"));
    File chosen = chooser.showSaveDialog(stage);
    if (chosen != null) {
      Map<String, List<String>> reports = DiagnosticReports.of(view.connection().getValue());
      services.background().execute(() -> save(chosen.toPath(), reports));
    }
  }

  private void save(Path target, Map<String, List<String>> reports) {
    try {
      new DiagnosticsWriter(services.logs(), services.home()).save(target, reports);
      showNotice(
          Tone.GOOD,
          "Saved "
              + target
              + ". Secrets were taken out, but host names were not: read it before you share it.");
    } catch (IOException e) {
      showNotice(Tone.BAD, Errors.message(e));
    }
  }

  private void showNotice(Tone tone, String message) {
    services.bridge().execute(() -> view.showNotice(new Notice(tone, message)));
  }
}
