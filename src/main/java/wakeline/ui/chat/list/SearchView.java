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

import java.util.function.BiConsumer;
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
import wakeline.chat.archive.ChatArchive;
import wakeline.chat.search.SearchHit;
import wakeline.chat.search.SearchQuery;
import wakeline.ui.chat.list.SearchViewModel.Results;
import wakeline.ui.kit.FxBridge;
import wakeline.ui.kit.Texts;

/** A search field above its hits, shown in place of the chat list. Selecting a hit opens it. */
public final class SearchView extends VBox {
  private final TextField field = shaped(new TextField());
  private final ListView<SearchHit> hits = new ListView<>();
  private final SearchViewModel model;

  public SearchView(
      ChatArchive archive,
      FxBridge bridge,
      BiConsumer<SearchHit, SearchQuery> open,
      Runnable close) {
    model = new SearchViewModel(archive, bridge);
    field.setId("search");
    field.setPromptText("Search chats");
    field.setAccessibleText("Search chats");
    field.textProperty().subscribe((_, typed) -> model.search(typed));
    field.addEventFilter(KeyEvent.KEY_PRESSED, this::moveSelection);

    hits.setId("hits");
    hits.setAccessibleText("Search results");
    hits.setCellFactory(_ -> new HitCell());
    VBox.setVgrow(hits, Priority.ALWAYS);
    model.results().subscribe(this::showHits);
    hits.getSelectionModel()
        .selectedItemProperty()
        .subscribe(
            hit -> {
              if (hit != null) {
                open.accept(hit, model.results().getValue().query());
              }
            });
    interceptKey(this, KeyCode.ESCAPE, close);
    addStylesheet(styled(this, "sidebar", "search"), SearchView.class, "list.css");
    getChildren()
        .addAll(
            styled(new HBox(growing(field), closeButton("Close search", close)), "search-bar"),
            text(model.results().map(Results::summary), "search-summary"),
            optionalText(model.coverage(), "search-summary"),
            hits);
  }

  /** Takes the focus and searches again, since the chats may have grown. */
  public void focus() {
    field.requestFocus();
    field.selectAll();
    model.checkCoverage();
    model.search(field.getText());
  }

  private void showHits(Results results) {
    hits.getSelectionModel().clearSelection();
    hits.getItems().setAll(results.hits());
    hits.scrollTo(0);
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

  private static final class HitCell extends ListCell<SearchHit> {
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
    protected void updateItem(@Nullable SearchHit hit, boolean empty) {
      super.updateItem(hit, empty);
      setGraphic(hit == null ? null : row);
      if (hit != null) {
        title.setText(Texts.chatTitle(hit.chatTitle()));
        before.setText(hit.before());
        match.setText(hit.match());
        after.setText(hit.after());
        setAccessibleText(title.getText() + ": " + hit.before() + hit.match() + hit.after());
      }
    }
  }
}
