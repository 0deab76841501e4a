package wakeline.ui.shell;

import static wakeline.ui.kit.Widgets.banner;
import static wakeline.ui.kit.Widgets.iconButton;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import wakeline.connection.Connection;
import wakeline.connection.Switchboard;
import wakeline.ui.connect.ConnectionsPane;
import wakeline.ui.connect.WelcomePane;
import wakeline.ui.faults.FaultBar;
import wakeline.ui.faults.Faults;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.Tone;
import wakeline.ui.kit.Widgets;

/** The window's content: the first screen, or the workspace of whichever connection is open. */
public final class MainView extends BorderPane {
  private static final List<KeyCode> PANE_KEYS =
      List.of(KeyCode.DIGIT1, KeyCode.DIGIT2, KeyCode.DIGIT3);

  private final Switchboard switchboard;
  private final Faults faults;
  private final Executor background;
  private final FxBridge bridge;
  private final ObjectProperty<@Nullable Notice> alarm = new SimpleObjectProperty<>();
  private final BorderPane content = new BorderPane();
  private Optional<Connection> open = Optional.empty();

  /** Closed with the content that it serves, so that a closed connection's views can be freed. */
  private FxBridge contentBridge;

  public MainView(Switchboard switchboard, Faults faults, Executor background, FxBridge bridge) {
    this.switchboard = switchboard;
    this.faults = faults;
    this.background = background;
    this.bridge = bridge;
    this.contentBridge = new FxBridge(bridge);
    Widgets.addStylesheet(this, MainView.class, "shell.css");
    content.setMinSize(0, 0);
    setTop(new VBox(banner(alarm, iconButton(Feather.X, "Dismiss", () -> alarm.set(null)))));
    setCenter(content);
    addEventHandler(KeyEvent.KEY_PRESSED, this::shortcut);
    bridge.observe(switchboard.board()).subscribe(this::show);
  }

  /** Tells of trouble with the app itself, above everything else, until it is dismissed. */
  public void alarm(String sentence) {
    alarm.set(new Notice(Tone.BAD, sentence));
  }

  private void show(Switchboard.Board board) {
    if (!board.loaded() || (open.isPresent() && open.equals(board.open()))) {
      return;
    }
    open = board.open();
    contentBridge.close();
    contentBridge = new FxBridge(bridge);
    content.setTop(null);
    if (open.isPresent()) {
      var workspace = new Workspace(open.get(), switchboard, background, contentBridge);
      workspace.setMinSize(0, 0);
      content.setCenter(workspace);
      // Added last, so that a focus with nowhere to go does not land on "Crash".
      if (open.get().saved().isDemo()) {
        content.setTop(new FaultBar(faults, contentBridge));
      }
      workspace.focusComposer();
    } else if (board.saved().stream().allMatch(saved -> saved.isDemo())) {
      content.setCenter(
          new WelcomePane(switchboard, background, contentBridge, this::showConnections));
    } else {
      showConnections();
    }
  }

  private void showConnections() {
    var pane = new ConnectionsPane(switchboard, background, contentBridge);
    content.setCenter(pane);
    pane.shown();
  }

  private void shortcut(KeyEvent key) {
    if (key.isShortcutDown()
        && !key.isAltDown()
        && content.getCenter() instanceof Workspace workspace) {
      if (key.getCode() == KeyCode.N) {
        workspace.newChat();
      } else if (PANE_KEYS.contains(key.getCode())) {
        workspace.showPane(PANE_KEYS.indexOf(key.getCode()));
      }
    }
  }
}
