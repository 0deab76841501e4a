package wakeline.ui.connect;

import static wakeline.ui.kit.Forms.checkBox;
import static wakeline.ui.kit.Forms.field;
import static wakeline.ui.kit.Forms.help;
import static wakeline.ui.kit.Forms.input;
import static wakeline.ui.kit.Forms.multilineInput;
import static wakeline.ui.kit.Interactions.disabledWhen;
import static wakeline.ui.kit.Interactions.singleClicksOnly;
import static wakeline.ui.kit.Layouts.actionRow;
import static wakeline.ui.kit.Layouts.card;
import static wakeline.ui.kit.Layouts.growing;
import static wakeline.ui.kit.Layouts.pageFooter;
import static wakeline.ui.kit.Layouts.scrollingPage;
import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Widgets.addStylesheet;
import static wakeline.ui.kit.Widgets.button;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executor;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import wakeline.connection.Connection;
import wakeline.connection.ConnectionManager;
import wakeline.gateway.SavedConnection;
import wakeline.gateway.SecuritySettings.SignIn;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.kit.Icons;

/** Lists the saved connections, and edits the selected one. */
public final class ConnectionsPane extends BorderPane {
  private final ConnectionViewModel model;
  private final FlowPane choices = styled(new FlowPane(), "actions");
  private final SignInFields signIn;
  private final ObservableValue<Boolean> paused;

  public ConnectionsPane(
      ConnectionManager connectionManager, Executor background, FxBridge bridge) {
    model = new ConnectionViewModel(connectionManager, background, bridge);

    signIn =
        new SignInFields(
            model.draft,
            model.draft.product.map(
                it -> it.hasSignIn() ? List.of(SignIn.values()) : List.of(SignIn.TOKEN)),
            model.hasKeychain(),
            model::connect);
    ObservableValue<ConnectionManager.State> connections =
        bridge.observe(connectionManager.state());
    connections
        .map(ConnectionManager.State::shown)
        .subscribe(
            shown ->
                model.edit(shown.map(Connection::saved).filter(it -> !it.isDemo()).orElse(null)));
    connections.subscribe(this::showChoices);
    paused =
        model
            .draft
            .original()
            .map(saved -> saved == null ? "" : saved.id())
            .flatMap(
                id ->
                    connections.map(
                        it -> it.paused().stream().anyMatch(each -> each.id().equals(id))))
            .orElse(false);
    model.draft.original().subscribe(() -> showChoices(connections.getValue()));

    var page =
        new VBox(
            text("Connections", Styles.TITLE_2),
            text(
                "Every gateway stays connected and watched, unless you pause it.",
                Styles.TEXT_MUTED),
            choices,
            new TestReportView(model.testSteps()),
            new FeatureReportView(model.featureReport()),
            card(identity(), addresses(), signIn),
            new AdvancedFields(model));
    ScrollPane scroll = scrollingPage(page);
    model.testSteps().subscribe(() -> scroll.setVvalue(0));
    addStylesheet(this, ConnectionsPane.class, "connect.css");
    setCenter(scroll);
    setBottom(footer());
  }

  public void onShown() {
    model.detectKeychain();
  }

  public void focusSecret() {
    // A scroll pane's content joins the scene only with its skin.
    applyCss();
    signIn.focusSecret();
  }

  /** Tests the connection, which ends in the offer if there is still no server. */
  public void offerToStartServer() {
    model.test();
  }

  private Node identity() {
    TextField profile = input(new TextField(), "profile", model.draft.profile, model::connect);
    profile.setPromptText("The gateway's own");
    disabledWhen(model.draft.isSaved(), profile);
    VBox name = field("Name", input(new TextField(), "name", model.draft.name, model::connect));
    return actionRow(
        growing(name), field(model.draft.product.map(it -> it.formLabels().profile()), profile));
  }

  private Node addresses() {
    ConnectionDraft draft = model.draft;
    ObservableValue<Boolean> tiedToANetwork =
        draft.isSaved().flatMap(saved -> draft.hasPlainAddress().map(plain -> plain && saved));
    String allowNetwork = "Also try its LAN addresses on the network that I am on now";
    Node input = multilineInput("address", draft.addresses);
    draft.typingAddress.bind(input.focusedProperty());
    return field(
        "Addresses, one to a line",
        input,
        help(
            "A URL, host:port, “ssh me@server” or “This computer”. Wakeline tries them all, and uses the first that answers. Over SSH it needs no token."),
        shownWhen(tiedToANetwork, checkBox(allowNetwork, draft.allowThisNetwork)));
  }

  private void showChoices(ConnectionManager.State connections) {
    choices.getChildren().clear();
    connections.saved().stream()
        .filter(saved -> !saved.isDemo())
        .forEach(saved -> choices.getChildren().add(choice(saved.name(), Feather.SERVER, saved)));
    choices
        .getChildren()
        .addAll(
            choice("New connection", Feather.PLUS, null),
            button("Try the demo", model::tryDemo, Styles.FLAT));
  }

  private Node choice(String name, Feather icon, @Nullable SavedConnection saved) {
    var choice = new ToggleButton(name, Icons.of(icon));
    choice.setMnemonicParsing(false);
    choice.setSelected(Objects.equals(saved, model.draft.original().getValue()));
    choice.setOnAction(
        _ -> {
          choice.setSelected(true);
          model.edit(saved);
        });
    return choice;
  }

  private Node footer() {
    Button remove = singleClicksOnly(button("Remove", model::remove, Styles.DANGER, Styles.FLAT));
    Button pause = button("", () -> model.setPaused(!paused.getValue()), Styles.FLAT);
    pause.textProperty().bind(paused.map(it -> it ? "Resume" : "Pause"));
    var actions =
        new FlowPane(
            button("Save and connect", model::connect, Styles.ACCENT),
            button("Test connection", model::test),
            button("Check features", model::checkFeatures),
            shownWhen(model.draft.isSaved(), pause),
            shownWhen(model.draft.isSaved(), button("Sign out", model::signOut, Styles.FLAT)),
            shownWhen(model.draft.isSaved(), remove));
    return pageFooter(new FormStatus(model.jobs, model.draft), styled(actions, "actions"));
  }
}
