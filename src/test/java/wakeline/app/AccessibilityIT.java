package wakeline.app;

import static org.assertj.core.api.Assertions.assertThat;
import static wakeline.app.AppRobot.onFx;

import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.control.TextField;
import javafx.scene.control.TitledPane;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Circle;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.testfx.api.FxToolkit;
import wakeline.ui.kit.Theme;
import wakeline.ui.kit.Tone;

/** Audits every pane of the rail, with each of its tabs and folds open, and every side window. */
class AccessibilityIT {
  private final Set<String> faults = new LinkedHashSet<>();
  @TempDir Path home;

  @Test
  void everyPaneWorksByKeyboardByNameWithZoomAndWithoutColour() throws Exception {
    try (var app = new AppRobot(home)) {
      Scene scene = app.see("Try the demo").stage().getScene();
      audit(scene);
      app.click("Try the demo").see("Connected").click("Connection history");
      app.say("ask me").see("Which colour?");
      auditUnfolded(scene);
      app.click("blue").click("Answer").see("You chose blue.").say("delete it").see("rm -rf");

      List<ToggleButton> rail =
          find(scene, ToggleButton.class).stream().filter(AccessibilityIT::onRail).toList();
      assertThat(rail).hasSizeGreaterThan(2);
      for (ToggleButton pane : rail) {
        app.choose(pane.getText());
        audit(scene);
      }
      for (String item : List.of("Preferences…", "Keyboard Shortcuts", "About Wakeline")) {
        audit(app.choose(item).sideWindow().getScene());
      }
    }
    assertThat(faults).isEmpty();
  }

  @Test
  void theAuditFindsPlantedFaults() throws Exception {
    FxToolkit.registerPrimaryStage();
    List<String> found =
        onFx(
            () -> {
              var dot = new Circle(4);
              Tone.BAD.applyTo(dot);
              var skipped = new Button("Skipped");
              skipped.setFocusTraversable(false);
              var fixed = new Label("Fixed");
              fixed.setStyle("-fx-font-size: 12px");
              var link = new Label("Mouse");
              link.setOnMouseClicked(_ -> {});
              var scene =
                  new Scene(
                      new VBox(
                          new Button("Fine"), new TextField(), dot, skipped, fixed, new VBox(link)),
                      400,
                      400);
              Theme.install(scene);
              return AccessibilityAudit.of(scene);
            });

    assertThat(found)
        .containsExactly(
            "No name: TextField “” in the window",
            "Colour alone: Circle “” in the window",
            "Out of the keyboard's reach: Button “Skipped” in the window",
            "Out of the keyboard's reach: Label “Mouse” in the window",
            "Does not zoom: LabeledText “Fixed” in the window");
  }

  private void audit(Scene scene) {
    auditUnfolded(scene);
    for (ToggleButton choice : find(scene, ToggleButton.class)) {
      if (choice.getToggleGroup() != null && !onRail(choice)) {
        onFx(
            () -> {
              choice.fire();
              return choice;
            });
        auditUnfolded(scene);
      }
    }
    for (TabPane pages : find(scene, TabPane.class)) {
      for (Tab page : List.copyOf(pages.getTabs())) {
        onFx(
            () -> {
              pages.getSelectionModel().select(page);
              return page;
            });
        auditUnfolded(scene);
      }
    }
  }

  private static boolean onRail(ToggleButton button) {
    return button.getParent().getStyleClass().contains("rail");
  }

  private void auditUnfolded(Scene scene) {
    List<TitledPane> folds = find(scene, TitledPane.class);
    faults.addAll(
        onFx(
            () -> {
              for (TitledPane fold : folds) {
                fold.setAnimated(false);
                fold.setExpanded(true);
              }
              return AccessibilityAudit.of(scene);
            }));
  }

  private static <T> List<T> find(Scene scene, Class<T> kind) {
    return onFx(
        () -> {
          scene.getRoot().applyCss();
          scene.getRoot().layout();
          return AccessibilityAudit.showing(scene.getRoot())
              .filter(kind::isInstance)
              .map(kind::cast)
              .toList();
        });
  }
}
