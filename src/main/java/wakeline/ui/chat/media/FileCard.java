package wakeline.ui.chat.media;

import static wakeline.ui.kit.Layouts.actionRow;
import static wakeline.ui.kit.Layouts.growing;
import static wakeline.ui.kit.Widgets.label;
import static wakeline.ui.kit.Widgets.setTooltip;
import static wakeline.ui.kit.Widgets.smallButton;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.OverrunStyle;
import javafx.scene.control.ProgressBar;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import wakeline.download.DownloadState;
import wakeline.download.DownloadState.Phase;
import wakeline.download.RemoteFile;
import wakeline.io.UntrustedText;
import wakeline.ui.kit.Icons;
import wakeline.ui.kit.Texts;

/** Shows a file's name, size and progress, with what can be done next. */
final class FileCard extends HBox {
  private final Label status = text("", Styles.TEXT_MUTED, Styles.TEXT_SMALL);
  private final ProgressBar progress = styled(new ProgressBar(0), Styles.SMALL);
  private final HBox buttons = actionRow();
  private List<String> buttonNames = List.of();

  FileCard(RemoteFile file) {
    Label name = label(file.name(), Styles.TEXT_BOLD);
    name.setTextOverrun(OverrunStyle.CENTER_ELLIPSIS);
    setTooltip(name, () -> UntrustedText.oneLine(file.path()));
    progress.setMaxWidth(Double.MAX_VALUE);
    progress.setAccessibleText("Progress of " + file.name());
    progress.setVisible(false);
    progress.managedProperty().bind(progress.visibleProperty());
    styled(this, "file-card")
        .getChildren()
        .addAll(
            Icons.of(file.isPicture() ? Feather.IMAGE : Feather.FILE),
            growing(styled(new VBox(name, status, progress), "file-text")),
            buttons);
  }

  /** Returns the card of a file whose path may still be arriving. */
  static FileCard pending(RemoteFile file) {
    var card = new FileCard(file);
    card.status.setText("Loads when the reply is complete.");
    return card;
  }

  /**
   * Shows a download's state.
   *
   * @param problem why a picture that has arrived cannot be shown, or empty
   */
  void show(Media media, RemoteFile file, DownloadState state, String problem) {
    status.setText(problem.isEmpty() ? statusOf(state) : problem);
    status.pseudoClassStateChanged(
        Styles.STATE_DANGER, !problem.isEmpty() || state.phase() == Phase.FAILED);
    progress.setVisible(state.phase() == Phase.LOADING && state.size().isPresent());
    progress.setProgress(state.received() / (double) Math.max(1, state.size().orElse(1)));

    Map<String, Runnable> actions = new LinkedHashMap<>();
    Runnable save = () -> media.save(file, getScene().getWindow());
    switch (state.phase()) {
      case LOOKING -> {}
      case LOADING, OFFLINE -> actions.put("Cancel", () -> media.downloads().cancel(file));
      case FAILED -> actions.put("Try again", () -> media.downloads().fetch(file));
      case IDLE -> {
        if (file.isPicture()) {
          actions.put("Show", () -> media.downloads().fetch(file));
        }
        actions.put("Save…", save);
      }
      case DONE -> actions.put("Save…", save);
    }
    state
        .savedAs()
        .ifPresent(saved -> actions.put("Show in folder", () -> media.showInFolder(saved)));
    // A button that was replaced between its press and its release would lose the click.
    List<String> names =
        Stream.concat(actions.keySet().stream(), state.savedAs().stream().map(Path::toString))
            .toList();
    if (!names.equals(buttonNames)) {
      buttonNames = names;
      buttons.getChildren().clear();
      actions.forEach(
          (name, action) -> {
            Button button = smallButton(name, action);
            button.setAccessibleText(name.replace("…", "") + ": " + file.name());
            buttons.getChildren().add(button);
          });
    }
  }

  private static String statusOf(DownloadState state) {
    String size = state.size().isPresent() ? Texts.size(state.size().getAsLong()) : "";
    return switch (state.phase()) {
      case LOOKING -> "";
      case IDLE -> size.isEmpty() ? "On the gateway" : size;
      case OFFLINE -> "Loads when the gateway is connected again.";
      case LOADING -> size.isEmpty() ? "Loading…" : Texts.size(state.received()) + " of " + size;
      case DONE ->
          size + state.savedAs().map(saved -> "  ·  Saved as " + saved.getFileName()).orElse("");
      case FAILED -> state.problem();
    };
  }
}
