package wakeline.ui.desktop;

import static java.util.concurrent.TimeUnit.SECONDS;
import static wakeline.ui.kit.Widgets.addStylesheet;
import static wakeline.ui.kit.Widgets.closeButton;
import static wakeline.ui.kit.Widgets.smallButton;
import static wakeline.ui.kit.Widgets.styled;

import atlantafx.base.theme.Styles;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import wakeline.desktop.tray.Notification;
import wakeline.ui.kit.Icons;

/** Alerts inside the window, over its top edge. They take neither the focus nor any room. */
final class ToastDisplay extends VBox implements AlertRouter.Display {
  private static final int MAX_TOASTS = 3;

  private final ObservableValue<Boolean> focused;
  private final Executor afterTimeout;
  private final SequencedMap<String, Node> cards = new LinkedHashMap<>();

  ToastDisplay(ObservableValue<Boolean> focused, Executor fxThread) {
    this.focused = focused;
    this.afterTimeout = CompletableFuture.delayedExecutor(8, SECONDS, fxThread);
    styled(this, "toasts");
    addStylesheet(this, ToastDisplay.class, "desktop.css");
    setPickOnBounds(false);
    setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
    // Panes keep their buttons on the right, where a click meant for a card that goes would land.
    StackPane.setAlignment(this, Pos.TOP_CENTER);
  }

  @Override
  public void show(UserAlert alert, Runnable onClick, Runnable onUnavailable) {
    Node card = card(alert, onClick);
    cards.putFirst(alert.subject(), card);
    showNewest();
    if (!alert.isUrgent() && focused.getValue()) {
      afterTimeout.execute(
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
    var text = new VBox(styled(new Label(notification.title()), Styles.TEXT_BOLD));
    if (!notification.body().isEmpty()) {
      text.getChildren().add(styled(new Label(notification.body()), Styles.TEXT_MUTED));
    }
    HBox.setHgrow(text, Priority.ALWAYS);
    Button open = smallButton("Open", onClick);
    open.setAccessibleText("Open: " + notification.title());
    Button dismiss = closeButton("Dismiss", () -> withdraw(alert.subject()));
    var card = styled(new HBox(Icons.of(alert.tone().icon()), text, open, dismiss), "toast");
    alert.tone().applyTo(card);
    return card;
  }
}
