package wakeline.ui.chat;

import atlantafx.base.theme.Styles;
import java.util.Locale;
import java.util.StringJoiner;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Label;
import wakeline.chat.model.Usage;
import wakeline.ui.kit.Widgets;

/** Shows how full the model's context is and what the chat has cost, if the gateway reports it. */
final class UsageLabel extends Label {

  UsageLabel(ObservableValue<Usage> usage) {
    setId("usage");
    getStyleClass().addAll(Styles.TEXT_MUTED, Styles.TEXT_SMALL);
    setMinWidth(USE_PREF_SIZE);
    managedProperty().bind(visibleProperty());
    Widgets.setTooltip(this, this::getAccessibleHelp);
    usage.subscribe(
        now -> {
          setText(summary(now));
          setVisible(!getText().isEmpty());
          setAccessibleHelp(details(now));
        });
  }

  static String summary(Usage usage) {
    var text = new StringJoiner(" · ");
    if (usage.contextSize() > 0) {
      long percent = Math.round(100.0 * usage.contextUsed() / usage.contextSize());
      text.add("Context " + (percent == 0 ? "<1" : Math.min(100, percent)) + "%");
    } else if (usage.tokens() > 0) {
      // The total of all turns is left out, because it would be mistaken for the context.
      text.add("Context unknown");
    }
    if (usage.cost() > 0) {
      text.add(usage.cost() < 0.01 ? "<$0.01" : String.format(Locale.US, "$%,.2f", usage.cost()));
    }
    return text.toString();
  }

  private static String details(Usage usage) {
    var text = new StringJoiner("\n");
    if (usage.contextSize() > 0) {
      text.add(
          String.format(
              Locale.US,
              "This chat takes %,d of the model's %,d tokens.",
              usage.contextUsed(),
              usage.contextSize()));
    } else if (usage.tokens() > 0) {
      text.add("The gateway has not said how much of the model's context this chat takes.");
    }
    if (usage.tokens() > 0) {
      text.add(
          String.format(
              Locale.US, "%,d tokens were used since the gateway loaded it.", usage.tokens()));
    }
    if (usage.cost() > 0) {
      text.add(String.format(Locale.US, "The gateway puts its cost at US$%,.4f.", usage.cost()));
    }
    return text.toString();
  }
}
