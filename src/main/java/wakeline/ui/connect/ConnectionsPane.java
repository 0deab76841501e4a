package wakeline.ui.connect;

import static wakeline.ui.connect.FormFieldFactory.check;
import static wakeline.ui.connect.FormFieldFactory.help;
import static wakeline.ui.connect.FormFieldFactory.labelled;
import static wakeline.ui.kit.Interactions.singleClicksOnly;
import static wakeline.ui.kit.Layouts.card;
import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Layouts.spacer;
import static wakeline.ui.kit.Widgets.addStylesheet;
import static wakeline.ui.kit.Widgets.button;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import java.util.Objects;
import java.util.concurrent.Executor;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import wakeline.connection.Connection;
import wakeline.connection.ConnectionManager;
import wakeline.gateway.SavedConnection;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.kit.Icons;

/** The saved connections, and an editor for the chosen one. */
public final class ConnectionsPane extends BorderPane {
  private final ConnectionViewModel model;
  private final FlowPane choices = styled(new FlowPane(), "actions");
  private final SignInFields signIn;

  public ConnectionsPane(
      ConnectionManager connectionManager, Executor background, FxBridge bridge) {
    model = new ConnectionViewModel(connectionManager, background, bridge);
    var fields = new FormFieldFactory(model::connect);
    signIn = new SignInFields(model, fields);
    ObservableValue<ConnectionManager.State> board = bridge.observe(connectionManager.state());
    board.subscribe(
        now -> {
          model.edit(now.open().map(Connection::saved).filter(it -> !it.isDemo()).orElse(null));
          showChoices(now);
        });
    model.draft.original().subscribe(() -> showChoices(board.getValue()));

    var page =
        new VBox(
            text("Connections", Styles.TITLE_2),
            text(
                "One gateway is open at a time. Messages for another wait until you open it.",
                Styles.TEXT_MUTED),
            choices,
            new TestReportView(model.testSteps()),
            new FeatureReportView(model.featureReport()),
            card(identity(fields), addresses(fields), signIn),
            new AdvancedFields(model.draft, fields));
    var scroll = new ScrollPane(styled(new StackPane(styled(page, "page")), "page-holder"));
    scroll.setFitToWidth(true);
    model.testSteps().subscribe(() -> scroll.setVvalue(0));
    addStylesheet(this, ConnectionsPane.class, "connect.css");
    setCenter(scroll);
    setBottom(footer());
  }

  /** Call when the pane comes into view. */
  public void onShown() {
    model.detectEnvironment();
  }

  public void focusSecret() {
    // A scroll pane's content joins the scene only with its skin.
    applyCss();
    signIn.focusSecret();
  }

  private Node identity(FormFieldFactory fields) {
    TextField profile = fields.bound(new TextField(), "profile", model.draft.profile);
    profile.setPromptText("The gateway's own");
    profile.disableProperty().bind(model.draft.isSaved());
    VBox name = labelled("Name", fields.bound(new TextField(), "name", model.draft.name));
    HBox.setHgrow(name, Priority.ALWAYS);
    return styled(
        new HBox(name, labelled(model.draft.product.map(it -> it.formLabels().profile()), profile)),
        "actions");
  }

  private Node addresses(FormFieldFactory fields) {
    ObservableValue<Boolean> tiedToANetwork =
        model
            .draft
            .isSaved()
            .flatMap(saved -> model.draft.hasPlainAddress().map(plain -> plain && saved));
    return labelled(
        "Addresses, one to a line",
        fields.bound(new TextArea(), "address", model.draft.addresses),
        help(
            "A URL, host:port, “ssh me@server” or “This computer”. All are dialled at once, and the first to answer is used."),
        shownWhen(
            tiedToANetwork,
            check(
                "Also try its LAN addresses on the network that I am on now",
                model.draft.allowThisNetwork)));
  }

  private void showChoices(ConnectionManager.State board) {
    choices.getChildren().clear();
    board.saved().stream()
        .filter(saved -> !saved.isDemo())
        .forEach(saved -> choices.getChildren().add(choice(saved.name(), Feather.SERVER, saved)));
    choices.getChildren().add(choice("New connection", Feather.PLUS, null));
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
    var actions =
        new HBox(
            button("Save and connect", model::connect, Styles.ACCENT),
            button("Test connection", model::test),
            button("Check features", model::checkFeatures),
            spacer(),
            button("Try the demo", model::tryDemo, Styles.FLAT),
            shownWhen(model.draft.isSaved(), button("Sign out", model::signOut, Styles.FLAT)),
            shownWhen(
                model.draft.isSaved(),
                singleClicksOnly(button("Remove", model::remove, Styles.DANGER, Styles.FLAT))));
    return styled(
        new StackPane(styled(new VBox(new FormStatus(model), styled(actions, "actions")), "page")),
        "page-footer");
  }
}
