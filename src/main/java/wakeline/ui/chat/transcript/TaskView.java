package wakeline.ui.chat.transcript;

import static wakeline.ui.kit.Layouts.growing;
import static wakeline.ui.kit.Layouts.unshrinkable;
import static wakeline.ui.kit.Widgets.label;
import static wakeline.ui.kit.Widgets.smallButton;
import static wakeline.ui.kit.Widgets.styled;

import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import wakeline.chat.model.BackgroundTask;
import wakeline.ui.kit.Icons;
import wakeline.ui.kit.Texts;

/** Shows a subagent or a background process with its state and its latest output. */
final class TaskView extends VBox {
  TaskView(BackgroundTask task, Runnable stop) {
    boolean isSubagent = task.kind() == BackgroundTask.Kind.SUBAGENT;
    Label title = growing(label(Texts.oneLine(task.title()), "card-detail"));
    title.setPrefWidth(0);
    HBox head =
        styled(
            new HBox(
                Icons.of(isSubagent ? Feather.USERS : Feather.TERMINAL),
                unshrinkable(label(isSubagent ? "Subagent" : "Process")),
                title,
                unshrinkable(label(status(task), "card-status"))),
            "card-row");
    if (task.state() == BackgroundTask.State.RUNNING) {
      Button button = smallButton("Stop", stop);
      button.setId("stop-" + task.id().replaceAll("\\W", "-"));
      button.setAccessibleText("Stop " + Texts.quoted(task.title()));
      head.getChildren().add(button);
    }
    styled(this, "task").getChildren().add(head);
    task.output().lines().forEach(line -> getChildren().add(label(line, "task-output")));
  }

  private static String status(BackgroundTask task) {
    return switch (task.state()) {
      case RUNNING -> "Running";
      case DONE -> "Done";
      case FAILED -> "Failed";
      case STOPPED -> "Stopped";
      case ENDED -> "Ended";
      case UNKNOWN -> "State unknown";
    };
  }
}
