package wakeline.ui.chat.composer;

import static wakeline.ui.kit.Widgets.styled;

import atlantafx.base.theme.Styles;
import atlantafx.base.theme.Tweaks;
import java.util.Locale;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Side;
import javafx.scene.control.CheckMenuItem;
import javafx.scene.control.MenuButton;
import org.kordamp.ikonli.feather.Feather;
import wakeline.chat.model.ChatSettings;
import wakeline.ui.kit.Icons;
import wakeline.ui.kit.Widgets;

/** Shows and changes how hard the model thinks in the open chat. */
final class EffortMenu extends MenuButton {
  EffortMenu(ObservedChat chat, ComposerViewModel composer) {
    ObservableValue<String> effort = chat.composerState().map(it -> it.settings().effort());
    styled(this, Styles.FLAT, Tweaks.NO_ARROW, "setting-button").setId("effort");
    setGraphic(Icons.of(Feather.CPU));
    setPopupSide(Side.TOP);
    setMinWidth(0);
    Widgets.setTooltip(this, () -> "Reasoning effort, for this chat alone");
    textProperty().bind(effort.map(it -> it.isEmpty() ? "Reasoning" : nameOf(it)));
    accessibleTextProperty().bind(textProperty().map(it -> "Choose the reasoning effort. " + it));
    for (String choice : ChatSettings.EFFORTS) {
      var item = new CheckMenuItem(nameOf(choice));
      effort.subscribe(now -> item.setSelected(now.equals(choice)));
      item.setOnAction(
          _ -> {
            // The tick moves when the gateway has made the change.
            item.setSelected(effort.getValue().equals(choice));
            composer.showNotice(null);
            composer.whenChatOpen(
                id ->
                    chat.actions()
                        .useEffort(
                            id,
                            choice,
                            chat.bridge()
                                .onFxThread(
                                    result ->
                                        composer.showFailure(
                                            result, "reasoning effort", "changed"))));
          });
      getItems().add(item);
    }
  }

  private static String nameOf(String effort) {
    return switch (effort) {
      case "none" -> "No reasoning";
      case "xhigh" -> "Extra high";
      case "max" -> "Maximum";
      default -> effort.substring(0, 1).toUpperCase(Locale.ROOT) + effort.substring(1);
    };
  }
}
