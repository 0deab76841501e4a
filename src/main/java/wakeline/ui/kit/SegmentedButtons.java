package wakeline.ui.kit;

import static wakeline.ui.kit.Widgets.styled;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;
import javafx.scene.control.ToggleButton;
import javafx.scene.control.ToggleGroup;
import javafx.scene.layout.HBox;

/** A row of joined buttons, of which the one for the present value is selected. */
public final class SegmentedButtons<T> extends HBox {
  private final ToggleGroup group = new ToggleGroup();
  private final ObjectProperty<T> selection;

  public SegmentedButtons(ObjectProperty<T> selection, List<T> options, Function<T, String> name) {
    this.selection = selection;
    for (T option : options) {
      String shape =
          option.equals(options.getFirst())
              ? Styles.LEFT_PILL
              : option.equals(options.getLast()) ? Styles.RIGHT_PILL : Styles.CENTER_PILL;
      getChildren().add(styled(segment(option, name.apply(option)), shape, Styles.SMALL));
    }
  }

  private ToggleButton segment(T option, String name) {
    var button = new ToggleButton(name);
    button.setToggleGroup(group);
    selection.subscribe(now -> button.setSelected(option.equals(now)));
    button.setOnAction(_ -> button.setSelected(true));
    button
        .selectedProperty()
        .subscribe(
            (_, selected) -> {
              if (selected) {
                selection.set(option);
              }
            });
    return button;
  }
}
