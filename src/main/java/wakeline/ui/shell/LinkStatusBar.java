package wakeline.ui.shell;

import static wakeline.ui.kit.Layouts.addOnceVisible;
import static wakeline.ui.kit.Layouts.growing;
import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Layouts.unshrinkable;
import static wakeline.ui.kit.Widgets.iconButton;
import static wakeline.ui.kit.Widgets.label;
import static wakeline.ui.kit.Widgets.smallButton;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Scene;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import javafx.stage.Window;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import wakeline.chat.view.ChatListState;
import wakeline.connection.Connection;
import wakeline.link.LinkStatus;
import wakeline.link.LinkStatus.State;
import wakeline.link.ProbeTrigger;
import wakeline.net.Remedy;
import wakeline.ui.gateways.LinkStatusText;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.kit.Icons;
import wakeline.ui.kit.Texts;

/** Shows the link's state. Nothing here animates, because a spinner costs a tenth of a core. */
final class LinkStatusBar extends HBox {
  private final ObservableValue<LinkStatus> status;
  private final boolean paused;
  private final FxBridge bridge;
  private final BooleanProperty timelineOpen = new SimpleBooleanProperty();
  private final FontIcon icon = Icons.blank();
  private final Label state = unshrinkable(label("", "state"));
  private final Label detail = growing(text("", Styles.TEXT_MUTED));
  private final Label countdown = unshrinkable(label("", Styles.TEXT_MUTED));
  private final ObservableValue<Boolean> windowFocused =
      sceneProperty().flatMap(Scene::windowProperty).flatMap(Window::focusedProperty).orElse(false);
  private boolean refreshScheduled;

  LinkStatusBar(Connection connection, FxBridge bridge, Runnable editConnection, Runnable resume) {
    paused = connection.isPaused();
    status = bridge.observe(connection.status());
    this.bridge = bridge;

    Label name = unshrinkable(label(connection.saved().name(), Styles.TEXT_BOLD, "gateway-name"));
    state.setId("link-state");
    state.setGraphic(icon);

    ObservableValue<Integer> unsent =
        connection
            .chatsIfAny()
            .map(chats -> bridge.observe(chats.listState()).map(ChatListState::unsent))
            .orElseGet(() -> new SimpleObjectProperty<>(0));
    Label waiting =
        unshrinkable(text(unsent.map(it -> Texts.count(it, "message") + " waiting"), "waiting"));

    var retryNow = new ProbeTrigger(ProbeTrigger.Kind.USER, "You asked for a retry.");
    Button retry = smallButton("Retry now", () -> connection.hint(retryNow));
    Button edit = smallButton("Edit connection", editConnection);
    edit.textProperty()
        .bind(
            status.map(it -> it.remedy() == Remedy.START_SERVER ? "Start it…" : "Edit connection"));
    Button timeline = iconButton(Feather.CLOCK, "Connection history", this::toggleTimeline);
    timeline.getStyleClass().add(Styles.SMALL);
    setOnMouseClicked(_ -> toggleTimeline());

    styled(this, "link-strip");
    addOnceVisible(
        this,
        name,
        state,
        detail,
        shownWhen(unsent.map(count -> count > 0), waiting),
        shownWhen(countdown.textProperty().isNotEmpty(), countdown),
        shownWhen(status.map(LinkStatusBar::canRetry), retry),
        shownWhen(status.map(LinkStatusBar::needsEditing), edit),
        paused ? smallButton("Resume", resume) : timeline);
    status.subscribe(_ -> refresh());
    windowFocused.subscribe((_, _) -> refresh());
  }

  ObservableValue<Boolean> timelineOpen() {
    return timelineOpen;
  }

  private void toggleTimeline() {
    timelineOpen.set(!timelineOpen.get());
  }

  private void refresh() {
    LinkStatusText text =
        paused ? LinkStatusText.PAUSED : LinkStatusText.of(status.getValue(), Instant.now());
    text.tone().applyTo(this);
    icon.setIconCode(text.icon());
    state.setText(text.state());
    detail.setText(text.detail());
    var next = status.getValue().reconnecting();
    if (next == null || text.countdown().isEmpty()) {
      countdown.setText(text.countdown());
    } else if (windowFocused.getValue()) {
      countdown.setText(text.countdown());
      scheduleRefresh();
    } else {
      countdown.setText(
          LinkStatusText.nextTryAt(LocalTime.ofInstant(next.at(), ZoneId.systemDefault())));
    }
  }

  private void scheduleRefresh() {
    if (!refreshScheduled) {
      refreshScheduled = true;
      bridge.schedule(
          Duration.ofSeconds(1),
          () -> {
            refreshScheduled = false;
            refresh();
          });
    }
  }

  private static boolean canRetry(LinkStatus status) {
    return status.state() != State.CONNECTED && status.state() != State.CONNECTING;
  }

  /** Returns whether only the user can help, as after a refusal or a failure with a remedy. */
  private static boolean needsEditing(LinkStatus status) {
    return status.state() == State.REFUSED || status.remedy() != Remedy.NONE;
  }
}
