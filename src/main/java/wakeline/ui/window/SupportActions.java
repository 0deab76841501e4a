package wakeline.ui.window;

import static wakeline.ui.kit.Interactions.chooseSaveFile;

import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import javafx.stage.FileChooser.ExtensionFilter;
import javafx.stage.Stage;
import wakeline.desktop.Browser;
import wakeline.desktop.diagnostics.DiagnosticsWriter;
import wakeline.io.Errors;
import wakeline.ui.kit.Notice;
import wakeline.ui.shell.MainView;

/** Opens the log folder and saves the diagnostics, both for bug reports. */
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
    services.background().execute(this::showLogFolder);
  }

  void saveDiagnostics() {
    String name = "wakeline-diagnostics-" + LocalDate.now(ZoneId.systemDefault()) + ".zip";
    var type = new ExtensionFilter("Zip archives", "*.zip");
    chooseSaveFile(stage, "Save diagnostics", services.home(), name, type).ifPresent(this::collect);
  }

  private void showLogFolder() {
    try {
      Browser.showFolder(services.logs());
    } catch (IOException e) {
      show(
          Notice.info(
              "No file manager could be started. The logs are in " + services.logs() + "."));
    }
  }

  private void collect(Path target) {
    Map<String, List<String>> reports = DiagnosticReports.of(view.connection().getValue());
    services.background().execute(() -> save(target, reports));
  }

  private void save(Path target, Map<String, List<String>> reports) {
    try {
      new DiagnosticsWriter(services.logs(), services.home()).save(target, reports);
      String caution =
          "Secrets were taken out, but host names were not: read it before you share it.";
      show(Notice.good("Saved " + target + ". " + caution));
    } catch (IOException e) {
      show(Notice.bad(Errors.message(e)));
    }
  }

  private void show(Notice notice) {
    services.bridge().execute(() -> view.showNotice(notice));
  }
}
