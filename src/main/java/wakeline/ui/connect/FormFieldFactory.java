package wakeline.ui.connect;

import static wakeline.ui.kit.Interactions.letTabLeave;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.TextInputControl;
import javafx.scene.control.TitledPane;
import javafx.scene.layout.VBox;

/** Makes the labelled fields of a form in which Enter submits. */
record FormFieldFactory(Runnable submit) {

  <T extends TextInputControl> T bound(T input, String id, StringProperty value) {
    input.setId(id);
    input.textProperty().bindBidirectional(value);
    if (input instanceof TextField line) {
      line.setOnAction(_ -> submit.run());
    } else if (input instanceof TextArea area) {
      area.setPrefRowCount(2);
      letTabLeave(area);
    }
    return input;
  }

  static VBox labelled(String name, Node input, Node... below) {
    return labelled(new SimpleStringProperty(name), input, below);
  }

  static VBox labelled(ObservableValue<String> name, Node input, Node... below) {
    var label = new Label();
    label.textProperty().bind(name);
    label.setLabelFor(input);
    VBox field = styled(new VBox(label, input), "field");
    field.getChildren().addAll(below);
    return field;
  }

  static Label help(String text) {
    return text(text, Styles.TEXT_MUTED, Styles.TEXT_SMALL);
  }

  static Label help(ObservableValue<String> text) {
    Label label = help("");
    label.textProperty().bind(text);
    return label;
  }

  static CheckBox check(String text, BooleanProperty value) {
    var box = new CheckBox(text);
    box.setWrapText(true);
    box.selectedProperty().bindBidirectional(value);
    return box;
  }

  static TitledPane fold(String title, Node content) {
    var fold = new TitledPane(title, content);
    fold.setExpanded(false);
    fold.setAnimated(false);
    return fold;
  }
}
