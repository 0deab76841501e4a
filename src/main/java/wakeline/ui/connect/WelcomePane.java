package wakeline.ui.connect;

import static wakeline.ui.kit.Widgets.banner;
import static wakeline.ui.kit.Widgets.button;
import static wakeline.ui.kit.Widgets.card;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import javafx.scene.control.Button;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import wakeline.connection.Switchboard;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.kit.Logo;
import wakeline.ui.kit.Widgets;

/** The first screen: an address and a token, or the demo. */
public final class WelcomePane extends ScrollPane {

  public WelcomePane(Switchboard switchboard, FxBridge bridge) {
    var draft = new ConnectionDraft(switchboard, bridge);
    var fields = new Fields(draft, draft::connect);
    Button connect = button("Connect", draft::connect, Styles.ACCENT);
    connect.setMaxWidth(Double.MAX_VALUE);
    var column =
        new VBox(
            new Logo(52),
            text("Welcome to Wakeline", Styles.TITLE_2),
            text(
                "Chat with your Hermes gateway through sleep, roaming and a dropped VPN.",
                Styles.TEXT_MUTED,
                "tagline"),
            card(fields.address(), fields.token(), banner(draft.notice()), connect),
            button("Try the demo", draft::tryDemo, Styles.FLAT, Styles.ACCENT));
    Widgets.addStylesheet(this, WelcomePane.class, "connect.css");
    setContent(styled(new StackPane(styled(column, "welcome")), "welcome-holder"));
    setFitToWidth(true);
    setFitToHeight(true);
  }
}
