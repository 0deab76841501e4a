package wakeline.ui.connect;

import static wakeline.ui.kit.Widgets.banner;
import static wakeline.ui.kit.Widgets.button;
import static wakeline.ui.kit.Widgets.card;
import static wakeline.ui.kit.Widgets.shownWhen;
import static wakeline.ui.kit.Widgets.spacer;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import java.util.Locale;
import java.util.Objects;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.TextField;
import javafx.scene.control.TitledPane;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.FlowPane;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;
import wakeline.connection.SavedConnection;
import wakeline.connection.Switchboard;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.kit.Widgets;

/** The saved connections, and an editor for the chosen one. */
public final class ConnectionsPane extends BorderPane {
  private final ConnectionDraft draft;
  private final FlowPane choices = styled(new FlowPane(), "actions");
  private final VBox token;

  public ConnectionsPane(Switchboard switchboard, FxBridge bridge) {
    draft = new ConnectionDraft(switchboard, bridge);
    var fields = new Fields(draft, draft::saveAndConnect);
    token = fields.token();
    ObservableValue<Switchboard.Board> board = bridge.observe(switchboard.board());
    board.subscribe(
        now -> {
          draft.load(now.open().map(it -> it.saved()).filter(it -> !it.isDemo()).orElse(null));
          showChoices(now);
        });
    draft.original().subscribe(() -> showChoices(board.getValue()));

    var page =
        new VBox(
            text("Connections", Styles.TITLE_2),
            text(
                "One gateway is open at a time. Messages for another wait until you open it.",
                Styles.TEXT_MUTED),
            choices,
            card(fields.name(), fields.address(), token),
            timing(fields));
    var scroll = new ScrollPane(styled(new StackPane(styled(page, "page")), "page-holder"));
    scroll.setFitToWidth(true);
    Widgets.addStylesheet(this, ConnectionsPane.class, "connect.css");
    setCenter(scroll);
    setBottom(footer());
  }

  public void focusToken() {
    token.lookup("#token").requestFocus();
  }

  private void showChoices(Switchboard.Board board) {
    choices.getChildren().clear();
    board.saved().stream()
        .filter(saved -> !saved.isDemo())
        .forEach(saved -> choices.getChildren().add(choice(saved.name(), Feather.SERVER, saved)));
    choices.getChildren().add(choice("New connection", Feather.PLUS, null));
  }

  private Node choice(String name, Feather icon, @Nullable SavedConnection saved) {
    var choice = new ToggleButton(name, new FontIcon(icon));
    choice.setMnemonicParsing(false);
    choice.setSelected(Objects.equals(saved, draft.original().getValue()));
    choice.setOnAction(
        _ -> {
          choice.setSelected(true);
          draft.load(saved);
        });
    return choice;
  }

  private Node timing(Fields fields) {
    var grid = styled(new GridPane(), "figures");
    for (ConnectionDraft.Figure figure : ConnectionDraft.Figure.values()) {
      TextField input =
          fields.input(
              new TextField(), figure.name().toLowerCase(Locale.ROOT), draft.figure(figure), "");
      input.setPrefColumnCount(4);
      input.setMinWidth(USE_PREF_SIZE);
      var label = new Label(figure.label);
      label.setLabelFor(input);
      label.setMinWidth(USE_PREF_SIZE);
      grid.addRow(grid.getRowCount(), label, input, text(figure.help, Styles.TEXT_MUTED));
    }
    var fold = new TitledPane("Link timing, in seconds", grid);
    fold.setExpanded(false);
    fold.setAnimated(false);
    return fold;
  }

  private Node footer() {
    var remove = button("Remove", draft::remove, Styles.DANGER, Styles.FLAT);
    var actions =
        new HBox(
            button("Save and connect", draft::saveAndConnect, Styles.ACCENT),
            button("Try the demo", draft::tryDemo),
            spacer(),
            shownWhen(draft.original().map(_ -> true).orElse(false), remove));
    return styled(
        new StackPane(styled(new VBox(banner(draft.notice()), styled(actions, "actions")), "page")),
        "page-footer");
  }
}
