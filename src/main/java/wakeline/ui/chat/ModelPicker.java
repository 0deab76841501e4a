package wakeline.ui.chat;

import static wakeline.ui.kit.Interactions.containsFocusOwner;
import static wakeline.ui.kit.Layouts.actionRow;
import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Layouts.spacer;
import static wakeline.ui.kit.Widgets.banner;
import static wakeline.ui.kit.Widgets.button;
import static wakeline.ui.kit.Widgets.closeButton;
import static wakeline.ui.kit.Widgets.smallButton;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import wakeline.chat.model.LanguageModel;
import wakeline.ui.chat.ModelPickerViewModel.Choosing;
import wakeline.ui.chat.ModelPickerViewModel.Closed;
import wakeline.ui.chat.ModelPickerViewModel.Confirming;
import wakeline.ui.chat.ModelPickerViewModel.Failed;
import wakeline.ui.chat.ModelPickerViewModel.Step;
import wakeline.ui.chat.ModelPickerViewModel.Waiting;
import wakeline.ui.kit.Notice;

/** A panel above the message box: type to narrow the models, Enter to use one, Escape to leave. */
final class ModelPicker extends VBox {
  private final ModelPickerViewModel model;
  private final TextField filter = new TextField();
  private final SuggestionList<LanguageModel> suggestions;
  private final VBox body = styled(new VBox(), "request-form");
  private final Runnable onClosed;

  ModelPicker(ModelPickerViewModel model, Runnable onClosed) {
    this.model = model;
    this.onClosed = onClosed;
    suggestions = new SuggestionList<>("Models", LanguageModel::id, this::detail, this::use);
    filter.setId("model-filter");
    filter.setPromptText("Search, or type a model's name");
    filter.setAccessibleText("Search the models");
    filter.textProperty().subscribe(this::applyFilter);
    filter.addEventFilter(KeyEvent.KEY_PRESSED, suggestions::handleArrowKey);
    filter.setOnAction(_ -> suggestions.selected().ifPresent(this::use));
    addEventFilter(
        KeyEvent.KEY_PRESSED,
        key -> {
          if (key.getCode() == KeyCode.ESCAPE) {
            key.consume();
            model.close();
          }
        });

    var heading =
        new HBox(
            text("Model for this chat", Styles.TEXT_BOLD),
            spacer(),
            closeButton("Close", model::close));
    getStyleClass().addAll("panel", "aside");
    getChildren().addAll(styled(heading, "actions"), filter, body);
    shownWhen(model.step().map(step -> !(step instanceof Closed)), this);
    model.step().subscribe((_, step) -> show(step));
    model.chatId().subscribe((_, _) -> chatChanged());
  }

  void open(String filterText) {
    filter.setText(filterText);
    model.open();
    filter.requestFocus();
    filter.end();
  }

  /** A picker that has the keys was asked for while this chat was still opening. */
  private void chatChanged() {
    if (containsFocusOwner(this)) {
      model.open();
    } else {
      model.close();
    }
  }

  /** The gateway may answer after the user has begun to type elsewhere. */
  private void moveFocusIfHere(Runnable move) {
    if (containsFocusOwner(this)) {
      move.run();
    }
  }

  private void show(Step step) {
    applyFilter();
    switch (step) {
      case Closed _ -> moveFocusIfHere(onClosed);
      case Waiting(String message, _) -> {
        filter.requestFocus();
        body.getChildren().setAll(text(message, Styles.TEXT_MUTED));
      }
      case Choosing _ ->
          body.getChildren()
              .setAll(
                  suggestions,
                  shownWhen(
                      suggestions.visibleProperty().not(),
                      text("No model has all these words.", Styles.TEXT_MUTED)));
      case Failed(Notice notice) ->
          body.getChildren()
              .setAll(
                  banner(
                      new SimpleObjectProperty<>(notice), smallButton("Try again", model::open)));
      case Confirming confirming -> showConfirmation(confirming);
    }
  }

  private void showConfirmation(Confirming confirming) {
    Button keep = button("Keep the present model", model::close);
    Button use =
        button("Use it", () -> model.use(confirming.model(), confirming.consent().consent()));
    Node question = RequestPanel.scrolling(text(confirming.consent().question()));
    body.getChildren().setAll(question, actionRow(use, keep));
    moveFocusIfHere(keep::requestFocus);
  }

  private void applyFilter() {
    suggestions.show(model.matching(filter.getText()));
  }

  private void use(LanguageModel chosen) {
    model.use(chosen, "");
  }

  private String detail(LanguageModel candidate) {
    return candidate.providerName() + (model.isCurrent(candidate) ? " · in use" : "");
  }
}
