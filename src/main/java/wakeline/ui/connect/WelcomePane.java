package wakeline.ui.connect;

import static wakeline.ui.connect.FormFieldFactory.help;
import static wakeline.ui.connect.FormFieldFactory.labelled;
import static wakeline.ui.kit.Layouts.card;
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
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import wakeline.connection.ConnectionManager;
import wakeline.gateway.LocalDetection;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.kit.Logo;

/** The first screen: an address and a sign-in, this computer's Hermes, or the demo. */
public final class WelcomePane extends ScrollPane {

  /** Creates the screen; {@code allSettings} leads to the full editor. */
  public WelcomePane(
      ConnectionManager connectionManager,
      Executor background,
      FxBridge bridge,
      Runnable allSettings) {
    var model = new ConnectionViewModel(connectionManager, background, bridge);
    var fields = new FormFieldFactory(model::connect);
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
                labelled(
                    "Gateway address",
                    fields.bound(new TextField(), "address", model.draft.addresses),
                    help("Such as localhost:9119, https://hermes.example.com or ssh me@server.")),
                new SignInFields(model, fields),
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
    Label finding = text("");
    finding.textProperty().bind(model.localHermes().map(LocalDetection::message));
    finding.setMaxWidth(Double.MAX_VALUE);
    HBox.setHgrow(finding, Priority.ALWAYS);
    return shownWhen(
        model.localHermes().map(found -> found.kind() != LocalDetection.Kind.ABSENT),
        styled(
            new HBox(finding, button("Use this computer", model::useThisComputer)),
            "panel",
            "actions"));
  }
}
