package wakeline.ui.chat.composer;

import static wakeline.ui.kit.Interactions.containsFocusOwner;
import static wakeline.ui.kit.Interactions.interceptKey;
import static wakeline.ui.kit.Layouts.actionRow;
import static wakeline.ui.kit.Layouts.cardHeader;
import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Layouts.wrappingScroll;
import static wakeline.ui.kit.Widgets.banner;
import static wakeline.ui.kit.Widgets.button;
import static wakeline.ui.kit.Widgets.closeButton;
import static wakeline.ui.kit.Widgets.smallButton;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;
import wakeline.chat.model.LanguageModel;
import wakeline.chat.view.ComposerState;
import wakeline.ui.chat.composer.ModelPickerViewModel.Choosing;
import wakeline.ui.chat.composer.ModelPickerViewModel.Closed;
import wakeline.ui.chat.composer.ModelPickerViewModel.Confirming;
import wakeline.ui.chat.composer.ModelPickerViewModel.Failed;
import wakeline.ui.chat.composer.ModelPickerViewModel.Step;
import wakeline.ui.chat.composer.ModelPickerViewModel.Waiting;

/**
 * Lists the gateway's models. Typing filters them, Enter chooses one, and Escape closes the list.
 */
final class ModelPicker extends VBox {
  private final ModelPickerViewModel model;
  private final TextField filter = new TextField();
  private final SuggestionList<LanguageModel> suggestions;
  private final VBox body = styled(new VBox(), "request-form");
  private final Label noMatch = text("No model has all these words.", Styles.TEXT_MUTED);
  private final Runnable onClosed;

  ModelPicker(ObservedChat chat, ComposerViewModel composer, Runnable onClosed) {
    this.model = new ModelPickerViewModel(chat, composer);
    this.onClosed = onClosed;
    suggestions = new SuggestionList<>("Models", LanguageModel::id, this::detail, this::use);
    shownWhen(suggestions.visibleProperty().not(), noMatch);
    filter.setId("model-filter");
    filter.setPromptText("Search, or type a model's name");
    filter.setAccessibleText("Search the models");
    filter.textProperty().subscribe(this::applyFilter);
    filter.addEventFilter(KeyEvent.KEY_PRESSED, suggestions::handleArrowKey);
    filter.setOnAction(_ -> suggestions.selected().ifPresent(this::use));
    interceptKey(this, KeyCode.ESCAPE, model::close);
    getStyleClass().addAll("panel", "aside");
    getChildren()
        .addAll(
            cardHeader(text("Model for this chat"), closeButton("Close", model::close)),
            filter,
            body);
    shownWhen(model.step().map(step -> !(step instanceof Closed)), this);
    model.step().subscribe((_, step) -> show(step));
    chat.composerState().map(ComposerState::chatId).subscribe((_, _) -> chatChanged());
  }

  void open(String filterText) {
    filter.setText(filterText);
    model.open();
    filter.requestFocus();
    filter.end();
  }

  /** A picker that has the focus was opened for the new chat, before that chat had loaded. */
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
      case Waiting waiting -> {
        filter.requestFocus();
        body.getChildren().setAll(text(waiting.message(), Styles.TEXT_MUTED));
      }
      case Choosing _ -> body.getChildren().setAll(suggestions, noMatch);
      case Failed failed ->
          body.getChildren().setAll(banner(failed.notice(), smallButton("Try again", model::open)));
      case Confirming confirming -> showConfirmation(confirming);
    }
  }

  private void showConfirmation(Confirming confirming) {
    Button keep = button("Keep the present model", model::close);
    Button use =
        button("Use it", () -> model.use(confirming.model(), confirming.consent().consent()));
    Node question = wrappingScroll(text(confirming.consent().question()), "request-scroll");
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
