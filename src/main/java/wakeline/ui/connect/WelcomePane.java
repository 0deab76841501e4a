package wakeline.ui.connect;

import static wakeline.ui.kit.Forms.field;
import static wakeline.ui.kit.Forms.help;
import static wakeline.ui.kit.Forms.input;
import static wakeline.ui.kit.Layouts.actionRow;
import static wakeline.ui.kit.Layouts.card;
import static wakeline.ui.kit.Layouts.growing;
import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Widgets.addStylesheet;
import static wakeline.ui.kit.Widgets.button;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import java.util.concurrent.Executor;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import wakeline.connection.ConnectionManager;
import wakeline.gateway.LocalDetection;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.kit.Logo;

/** The first screen, which offers an address and a sign-in, this computer's Hermes, or the demo. */
public final class WelcomePane extends ScrollPane {

  /** Creates the screen; {@code allSettings} leads to the full editor. */
  public WelcomePane(
      ConnectionManager connectionManager,
      Executor background,
      FxBridge bridge,
      Runnable allSettings) {
    var model = new ConnectionViewModel(connectionManager, background, bridge);

    Button connect = button("Connect", model::connect, Styles.ACCENT);
    connect.setMaxWidth(Double.MAX_VALUE);
    var column =
        new VBox(
            new Logo(44),
            text("Welcome to Wakeline", Styles.TITLE_2),
            text(
                "Chat with Hermes through sleep, roaming and a dropped VPN.",
                Styles.TEXT_MUTED,
                "tagline"),
            card(
                field(
                    "Gateway address",
                    input(new TextField(), "address", model.draft.addresses, model::connect),
                    help("Such as localhost:9119, https://hermes.example.com or ssh me@server.")),
                new SignInFields(model),
                new FormStatus(model),
                connect),
            thisComputer(model),
            styled(
                new HBox(
                    button("Try the demo", model::tryDemo, Styles.FLAT, Styles.ACCENT),
                    button("All settings", allSettings, Styles.FLAT)),
                "other-ways"));
    addStylesheet(this, WelcomePane.class, "connect.css");
    setContent(styled(new StackPane(styled(column, "welcome")), "welcome-holder"));
    setFitToWidth(true);
    setFitToHeight(true);
    model.detectEnvironment();
  }

  private static Node thisComputer(ConnectionViewModel model) {
    Label message = text(model.localGateway().map(LocalDetection::message));
    HBox row = actionRow(growing(message), button("Use this computer", model::useThisComputer));
    return shownWhen(
        model.localGateway().map(it -> it.kind() != LocalDetection.Kind.ABSENT),
        styled(row, "panel"));
  }
}
