package wakeline.ui.alert;

import static wakeline.ui.kit.Layouts.growing;
import static wakeline.ui.kit.Widgets.addStylesheet;
import static wakeline.ui.kit.Widgets.closeButton;
import static wakeline.ui.kit.Widgets.label;
import static wakeline.ui.kit.Widgets.smallButton;
import static wakeline.ui.kit.Widgets.styled;

import atlantafx.base.theme.Styles;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import wakeline.desktop.tray.Notification;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.kit.Icons;

/** Shows alerts over the top edge of the window. They take neither the focus nor any room. */
final class ToastDisplay extends VBox implements AlertRouter.Display {
  private static final int MAX_TOASTS = 3;
  private static final Duration DISPLAY_TIME = Duration.ofSeconds(8);

  private final ObservableValue<Boolean> focused;
  private final FxBridge bridge;
  private final SequencedMap<String, Node> cards = new LinkedHashMap<>();

  ToastDisplay(ObservableValue<Boolean> focused, FxBridge bridge) {
    this.focused = focused;
    this.bridge = bridge;
    addStylesheet(styled(this, "toasts"), ToastDisplay.class, "toast.css");
    setPickOnBounds(false);
    setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
    // Panes keep their buttons on the right, where a click on a vanishing toast would hit one.
    StackPane.setAlignment(this, Pos.TOP_CENTER);
  }

  @Override
  public void show(UserAlert alert, Runnable onClick, Runnable onUnavailable) {
    Node card = card(alert, onClick);
    cards.putFirst(alert.subject(), card);
    showNewest();
    if (!alert.isUrgent() && focused.getValue()) {
      bridge.schedule(
          DISPLAY_TIME,
          () -> {
            if (!card.isHover() && !card.isFocusWithin() && cards.remove(alert.subject(), card)) {
              showNewest();
            }
          });
    }
  }

  @Override
  public void withdraw(String subject) {
    if (cards.remove(subject) != null) {
      showNewest();
    }
  }

  private void showNewest() {
    getChildren().setAll(cards.values().stream().limit(MAX_TOASTS).toList());
  }

  private Node card(UserAlert alert, Runnable onClick) {
    Notification notification = alert.toNotification(true);
    var text = new VBox(label(notification.title(), Styles.TEXT_BOLD));
    if (!notification.body().isEmpty()) {
      text.getChildren().add(label(notification.body(), Styles.TEXT_MUTED));
    }

    Button open = smallButton("Open", onClick);
    open.setAccessibleText("Open: " + notification.title());
    Button dismiss = closeButton("Dismiss", () -> withdraw(alert.subject()));
    var card =
        styled(new HBox(Icons.of(alert.tone().icon()), growing(text), open, dismiss), "toast");
    alert.tone().applyTo(card);
    return card;
  }
}
