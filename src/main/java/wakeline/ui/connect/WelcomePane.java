package wakeline.ui.connect;

import static wakeline.ui.kit.Forms.field;
import static wakeline.ui.kit.Forms.help;
import static wakeline.ui.kit.Forms.input;
import static wakeline.ui.kit.Interactions.interceptKey;
import static wakeline.ui.kit.Layouts.actionRow;
import static wakeline.ui.kit.Layouts.card;
import static wakeline.ui.kit.Layouts.growing;
import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Widgets.addStylesheet;
import static wakeline.ui.kit.Widgets.button;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.concurrent.Executor;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import wakeline.connection.ConnectionManager;
import wakeline.gateway.LocalDetection;
import wakeline.ui.kit.ChildLists;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.kit.Logo;

/**
 * The first screen, which asks for an address and offers this computer's Hermes and the demo.
 * Whatever appears in it appears below the address.
 */
public final class WelcomePane extends ScrollPane {
  private final WelcomeViewModel model;
  private final TextField address;

  /** Creates the screen; {@code allSettings} leads to the full editor. */
  public WelcomePane(
      ConnectionManager connectionManager,
      Executor background,
      FxBridge bridge,
      Runnable allSettings) {
    model = new WelcomeViewModel(connectionManager, background, bridge);
    address = input(new TextField(), "address", model.draft.addresses, model::connect);
    Button connect = button("Connect", model::connect, Styles.ACCENT);
    connect.setMaxWidth(Double.MAX_VALUE);
    var signIn =
        new SignInFields(model.draft, model.signInMethods(), model.hasKeychain(), model::connect);
    shownWhen(model.signInMethods().map(it -> !it.isEmpty()), signIn);
    signIn
        .visibleProperty()
        .subscribe(
            (_, shown) -> {
              if (shown) {
                signIn.focusSecret();
              }
            });
    var column =
        new VBox(
            new Logo(44),
            text("Welcome to Wakeline", Styles.TITLE_2),
            text(
                "Chat with Hermes through sleep, roaming and a dropped VPN.",
                Styles.TEXT_MUTED,
                "tagline"),
            card(
                field("Where is your Hermes?", address, addressHelp()),
                signIn,
                new FormStatus(model.jobs, model.draft),
                connect),
            thisComputer(),
            styled(
                new HBox(
                    button("Try the demo", model::tryDemo, Styles.FLAT, Styles.ACCENT),
                    button("All settings", allSettings, Styles.FLAT)),
                "other-ways"));
    addStylesheet(this, WelcomePane.class, "connect.css");
    setContent(styled(new StackPane(styled(column, "welcome")), "welcome-holder"));
    setFitToWidth(true);
    setFitToHeight(true);
  }

  /** The suggestions take the place of the examples, so that nothing moves. */
  private Node addressHelp() {
    ObservableValue<List<String>> suggestions = model.suggestions();
    Label examples = help("Such as localhost:9119, https://hermes.example.com or ssh me@server.");
    examples.visibleProperty().bind(suggestions.map(List::isEmpty));
    HBox hosts =
        ChildLists.bind(
            styled(actionRow(), "ssh-hosts"),
            suggestions,
            it -> button(it, () -> complete(it), Styles.SMALL, Styles.FLAT, Styles.ACCENT));
    interceptKey(
        address,
        KeyCode.DOWN,
        () -> suggestions.getValue().stream().findFirst().ifPresent(this::complete));
    return styled(new StackPane(examples, hosts), "address-help");
  }

  private void complete(String suggestion) {
    address.setText(suggestion);
    address.requestFocus();
    address.end();
  }

  private Node thisComputer() {
    Label message = text(model.localGateway().map(LocalDetection::message));
    HBox row = actionRow(growing(message), button("Use this computer", model::useThisComputer));
    return shownWhen(
        model.localGateway().map(it -> it.kind() != LocalDetection.Kind.ABSENT),
        styled(row, "panel"));
  }
}
