package wakeline.ui.desktop;

import static java.util.concurrent.TimeUnit.SECONDS;
import static wakeline.ui.kit.Widgets.iconButton;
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
import org.kordamp.ikonli.feather.Feather;
import wakeline.desktop.session.Notification;
import wakeline.ui.kit.Icons;
import wakeline.ui.kit.Widgets;

/** Alerts inside the window, over its top edge. They take neither the focus nor any room. */
final class Toasts extends VBox implements Herald.Outlet {
  private static final int MOST = 3;

  private final ObservableValue<Boolean> focused;
  private final Executor afterAWhile;
  private final SequencedMap<String, Node> cards = new LinkedHashMap<>();

  Toasts(ObservableValue<Boolean> focused, Executor fxThread) {
    this.focused = focused;
    this.afterAWhile = CompletableFuture.delayedExecutor(8, SECONDS, fxThread);
    styled(this, "toasts");
    Widgets.addStylesheet(this, Toasts.class, "desktop.css");
    setPickOnBounds(false);
    setMaxSize(USE_PREF_SIZE, USE_PREF_SIZE);
    // Panes keep their buttons on the right, where a click meant for a card that goes would land.
    StackPane.setAlignment(this, Pos.TOP_CENTER);
  }

  @Override
  public void show(Alert alert, Runnable clicked, Runnable nowhere) {
    Node card = card(alert, clicked);
    cards.putFirst(alert.subject(), card);
    showNewest();
    if (!alert.isUrgent() && focused.getValue()) {
      afterAWhile.execute(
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
    getChildren().setAll(cards.values().stream().limit(MOST).toList());
  }

  private Node card(Alert alert, Runnable clicked) {
    Notification words = alert.notification(true);
    var text = new VBox(styled(new Label(words.title()), Styles.TEXT_BOLD));
    if (!words.body().isEmpty()) {
      text.getChildren().add(styled(new Label(words.body()), Styles.TEXT_MUTED));
    }
    HBox.setHgrow(text, Priority.ALWAYS);
    Button open = Widgets.button("Open", clicked, Styles.SMALL);
    open.setAccessibleText("Open: " + words.title());
    Button dismiss = iconButton(Feather.X, "Dismiss", () -> withdraw(alert.subject()));
    var card = styled(new HBox(Icons.of(alert.tone().icon()), text, open, dismiss), "toast");
    alert.tone().applyTo(card);
    return card;
  }
}
