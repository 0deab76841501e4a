package wakeline.ui.chat.list;

import static wakeline.ui.fxinternals.TextShaping.shaped;
import static wakeline.ui.kit.Interactions.interceptKey;
import static wakeline.ui.kit.Layouts.growing;
import static wakeline.ui.kit.Widgets.addStylesheet;
import static wakeline.ui.kit.Widgets.closeButton;
import static wakeline.ui.kit.Widgets.label;
import static wakeline.ui.kit.Widgets.optionalText;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import java.util.List;
import java.util.function.Supplier;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Label;
import javafx.scene.control.ListCell;
import javafx.scene.control.ListView;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;
import org.jspecify.annotations.Nullable;
import wakeline.chat.search.SearchHit;
import wakeline.chat.search.SearchQuery;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.kit.Texts;

/**
 * A search field above its hits, shown in place of the chat list. Selecting a hit opens it. The
 * window has one, which moves to the gateway of the hit that is opened.
 */
public final class SearchView extends VBox {
  private final TextField field = shaped(new TextField());
  private final CheckBox allGateways = styled(new CheckBox("All gateways"), "search-scope");
  private final ListView<SearchViewModel.Result> hits;
  private final SearchViewModel model;
  private Runnable close = () -> {};

  /** Opens a hit, on whichever gateway it is. */
  public interface Opener {
    void open(String connectionId, SearchHit hit, SearchQuery query);
  }

  /** The gateway on screen must be the first of the targets. */
  public SearchView(Supplier<List<SearchTarget>> targets, FxBridge bridge, Opener opener) {
    model = new SearchViewModel(targets, bridge);
    hits = new ListView<>(model.results());
    allGateways.managedProperty().bind(allGateways.visibleProperty());
    allGateways.setOnAction(_ -> search());
    field.setId("search");
    field.setPromptText("Search chats");
    field.setAccessibleText("Search chats");
    field.textProperty().map(SearchQuery::of).subscribe((_, _) -> search());
    field.addEventFilter(KeyEvent.KEY_PRESSED, this::moveSelection);

    hits.setId("hits");
    hits.setAccessibleText("Search results");
    hits.setCellFactory(_ -> new HitCell());
    VBox.setVgrow(hits, Priority.ALWAYS);

    hits.getSelectionModel()
        .selectedItemProperty()
        .subscribe(
            result -> {
              if (result != null) {
                opener.open(result.connectionId(), result.hit(), model.query());
              }
            });
    interceptKey(this, KeyCode.ESCAPE, () -> close.run());
    addStylesheet(styled(this, "sidebar", "search"), SearchView.class, "list.css");
    getChildren()
        .addAll(
            styled(
                new HBox(growing(field), closeButton("Close search", () -> close.run())),
                "search-bar"),
            allGateways,
            text(model.summary(), "search-summary"),
            optionalText(model.coverage(), "search-summary"),
            hits);
  }

  /** Sets what Escape and the close button do, and takes the focus. */
  public void onShown(Runnable onClose) {
    close = onClose;
    field.requestFocus();
  }

  /** Searches again, since the chats may have grown or another gateway may be on screen. */
  public void restart() {
    allGateways.setVisible(model.hasSeveralGateways());
    field.selectAll();
    search();
  }

  private void search() {
    hits.getSelectionModel().clearSelection();
    hits.scrollTo(0);
    model.search(field.getText(), allGateways.isSelected());
  }

  /** Enter and the arrows move through the hits while the field keeps the focus. */
  private void moveSelection(KeyEvent key) {
    KeyCode code = key.getCode();
    int count = hits.getItems().size();
    if (count > 0 && (code == KeyCode.ENTER || code == KeyCode.DOWN || code == KeyCode.UP)) {
      key.consume();
      int now = hits.getSelectionModel().getSelectedIndex();
      boolean back = code == KeyCode.UP || key.isShiftDown();
      int next = Math.floorMod(back ? Math.max(now, 0) - 1 : now + 1, count);
      hits.getSelectionModel().clearSelection();
      hits.getSelectionModel().select(next);
      hits.scrollTo(Math.max(0, next - 2));
    }
  }

  private static final class HitCell extends ListCell<SearchViewModel.Result> {
    private final Label title = label("", "hit-title");
    private final Text before = styled(new Text(), "hit-words");
    private final Text match = styled(new Text(), "hit-match");
    private final Text after = styled(new Text(), "hit-words");
    private final VBox row =
        styled(new VBox(title, shaped(new TextFlow(before, match, after))), "hit");

    HitCell() {
      // With no width of its own, the cell wraps to the list and never widens it.
      setPrefWidth(0);
    }

    @Override
    protected double computePrefHeight(double width) {
      double inside = getListView().getWidth() - 40;
      return getGraphic() == null
          ? super.computePrefHeight(width)
          : row.prefHeight(inside) + snappedTopInset() + snappedBottomInset();
    }

    @Override
    protected void updateItem(SearchViewModel.@Nullable Result result, boolean empty) {
      super.updateItem(result, empty);
      setGraphic(result == null ? null : row);
      if (result != null) {
        SearchHit hit = result.hit();
        String gateway = result.gatewayName().isEmpty() ? "" : result.gatewayName() + "  ·  ";
        title.setText(gateway + Texts.chatTitle(hit.chatTitle()));
        before.setText((hit.place() instanceof SearchHit.InTitle ? "Title: " : "") + hit.before());
        match.setText(hit.match());
        after.setText(hit.after());
        setAccessibleText(title.getText() + ": " + hit.before() + hit.match() + hit.after());
      }
    }
  }
}
