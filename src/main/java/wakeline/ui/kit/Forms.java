package wakeline.ui.kit;

import static wakeline.ui.kit.Interactions.letTabLeave;
import static wakeline.ui.kit.Layouts.growing;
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
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;

/** Creates the inputs and the labelled rows of a form. */
public final class Forms {
  private Forms() {}

  /** Binds a one-line input to its value. Enter submits the form. */
  public static <T extends TextField> T input(
      T field, String id, StringProperty value, Runnable submit) {
    field.setId(id);
    field.textProperty().bindBidirectional(value);
    field.setOnAction(_ -> submit.run());
    return field;
  }

  public static TextArea multilineInput(String id, StringProperty value) {
    var area = new TextArea();
    area.setId(id);
    area.textProperty().bindBidirectional(value);
    area.setPrefRowCount(2);
    letTabLeave(area);
    return area;
  }

  public static CheckBox checkBox(String text, BooleanProperty value) {
    var box = new CheckBox(text);
    box.setWrapText(true);
    box.selectedProperty().bindBidirectional(value);
    return box;
  }

  /** Creates a row whose label stands above the input. */
  public static VBox field(String name, Node input, Node... below) {
    return field(new SimpleStringProperty(name), input, below);
  }

  public static VBox field(ObservableValue<String> name, Node input, Node... below) {
    Label label = text(name);
    label.setLabelFor(input);
    VBox field = styled(new VBox(label, input), "field");
    field.getChildren().addAll(below);
    return field;
  }

  /** Creates a row whose label stands to the left of the content, which includes the input. */
  public static HBox inlineField(String name, Node input, Node... content) {
    Label label = text(name, "inline-label");
    label.setLabelFor(input);
    return styled(
        new HBox(label, growing(styled(new VBox(content), "inline-input"))), "inline-field");
  }

  public static Label help(String text) {
    return text(text, Styles.TEXT_MUTED, Styles.TEXT_SMALL);
  }

  public static Label help(ObservableValue<String> text) {
    return text(text, Styles.TEXT_MUTED, Styles.TEXT_SMALL);
  }
}
