package wakeline.ui.chat;

import static wakeline.ui.kit.Widgets.banner;
import static wakeline.ui.kit.Widgets.button;
import static wakeline.ui.kit.Widgets.containsFocusOwner;
import static wakeline.ui.kit.Widgets.iconButton;
import static wakeline.ui.kit.Widgets.shownWhen;
import static wakeline.ui.kit.Widgets.spacer;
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
import org.kordamp.ikonli.feather.Feather;
import wakeline.chat.Model;
import wakeline.ui.chat.ModelViewModel.Asking;
import wakeline.ui.chat.ModelViewModel.Choosing;
import wakeline.ui.chat.ModelViewModel.Closed;
import wakeline.ui.chat.ModelViewModel.Failed;
import wakeline.ui.chat.ModelViewModel.Step;
import wakeline.ui.chat.ModelViewModel.Waiting;
import wakeline.ui.kit.Notice;

/** A panel above the message box: type to narrow the models, Enter to use one, Escape to leave. */
final class ModelPicker extends VBox {
  private final ModelViewModel model;
  private final TextField filter = new TextField();
  private final Choices<Model> choices;
  private final VBox body = styled(new VBox(), "request-form");
  private final Runnable closed;

  ModelPicker(ModelViewModel model, Runnable closed) {
    this.model = model;
    this.closed = closed;
    choices = new Choices<>("Models", Model::id, this::detail, this::use);
    filter.setId("model-filter");
    filter.setPromptText("Search, or type a model's name");
    filter.setAccessibleText("Search the models");
    filter.textProperty().subscribe(this::narrow);
    filter.addEventFilter(KeyEvent.KEY_PRESSED, choices::steerBy);
    filter.setOnAction(_ -> choices.selected().ifPresent(this::use));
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
            iconButton(Feather.X, "Close", model::close));
    getStyleClass().addAll("panel", "aside");
    getChildren().addAll(styled(heading, "actions"), filter, body);
    shownWhen(model.step().map(step -> !(step instanceof Closed)), this);
    model.step().subscribe((_, step) -> show(step));
    model.chatId().subscribe((_, _) -> chatChanged());
  }

  void open(String words) {
    filter.setText(words);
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
    narrow();
    switch (step) {
      case Closed _ -> moveFocusIfHere(closed);
      case Waiting(String sentence, _) -> {
        filter.requestFocus();
        body.getChildren().setAll(text(sentence, Styles.TEXT_MUTED));
      }
      case Choosing _ ->
          body.getChildren()
              .setAll(
                  choices,
                  shownWhen(
                      choices.visibleProperty().not(),
                      text("No model has all these words.", Styles.TEXT_MUTED)));
      case Failed(Notice notice) ->
          body.getChildren()
              .setAll(
                  banner(
                      new SimpleObjectProperty<>(notice),
                      button("Try again", model::open, Styles.SMALL)));
      case Asking asking -> ask(asking);
    }
  }

  private void ask(Asking asking) {
    Button keep = button("Keep the present model", model::close);
    Button use = button("Use it", () -> model.use(asking.model(), asking.consent().consent()));
    Node question = RequestPanel.scrolling(text(asking.consent().question()));
    body.getChildren().setAll(question, styled(new HBox(use, keep), "actions"));
    moveFocusIfHere(keep::requestFocus);
  }

  private void narrow() {
    choices.offer(model.matching(filter.getText()));
  }

  private void use(Model chosen) {
    model.use(chosen, "");
  }

  private String detail(Model one) {
    return one.providerName() + (model.isCurrent(one) ? " · in use" : "");
  }
}
