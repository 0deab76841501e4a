package wakeline.ui.chat;

import static wakeline.ui.kit.Interactions.letTabLeave;
import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Layouts.spacer;
import static wakeline.ui.kit.Widgets.banner;
import static wakeline.ui.kit.Widgets.button;
import static wakeline.ui.kit.Widgets.closeButton;
import static wakeline.ui.kit.Widgets.iconButton;
import static wakeline.ui.kit.Widgets.smallButton;
import static wakeline.ui.kit.Widgets.styled;

import atlantafx.base.theme.Styles;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Tooltip;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCodeCombination;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import wakeline.chat.model.Attachment;
import wakeline.ui.chat.CommandCompletions.Completion;
import wakeline.ui.kit.Icons;
import wakeline.ui.kit.Notice;

/** The message box with its buttons. Enter sends, Shift+Enter adds a line, and Escape backs out. */
final class Composer extends VBox {
  private static final KeyCombination STEER =
      new KeyCodeCombination(KeyCode.ENTER, KeyCombination.SHORTCUT_DOWN);
  private static final Notice EDITING = Notice.info("You are editing an unsent message.");
  private static final Notice READING =
      Notice.info("Not sent yet: an attachment was still being read. Send again.");

  private final ComposerViewModel model;
  private final CommandsViewModel commands;
  private final AttachmentsViewModel attachments;
  private final ObservableValue<Boolean> running;
  private final MessageBox box;
  private final AttachmentBar attachmentBar;
  private final SuggestionList<Completion> completions;

  Composer(
      ComposerViewModel model,
      CommandsViewModel commands,
      AttachmentsViewModel attachments,
      ObservableValue<Boolean> running,
      Node modelButton) {
    this.model = model;
    this.commands = commands;
    this.attachments = attachments;
    this.running = running;
    attachmentBar = new AttachmentBar(attachments, this::focus);
    box = new MessageBox(model.text(), attachmentBar::attachFrom);
    box.promptTextProperty()
        .bind(
            running.map(
                it ->
                    it ? "Message for after this turn" : "Message Hermes, or type / for commands"));
    // Above the box, since a consumed key would still reach the box's other filters.
    addEventFilter(
        KeyEvent.KEY_PRESSED,
        key -> {
          if (box.equals(key.getTarget())) {
            onKeyPressed(key);
          }
        });
    letTabLeave(box);
    completions =
        new SuggestionList<>("Commands", Completion::text, Completion::description, this::complete);
    commands.completions().subscribe(completions::show);
    model.editing().subscribe(this::focus);
    // An edit keeps the attachments of its message, and those in the tray wait for the draft.
    shownWhen(
        Bindings.createBooleanBinding(
            () -> !attachmentsToSend().isEmpty(), attachments.files(), model.editing()),
        attachmentBar);

    getStyleClass().add("composer");
    setMinHeight(USE_PREF_SIZE);
    getChildren().addAll(box, buttons(modelButton));
  }

  /** The parts that come and go above the box, for the {@link ComposerDock}. */
  List<Node> dockedNodes() {
    return List.of(
        banner(model.notice(), closeButton("Dismiss", () -> model.showNotice(null))),
        banner(model.editing().map(_ -> EDITING), smallButton("Cancel", model::cancelEdit)),
        completions,
        attachmentBar);
  }

  /** True also while the window is in the background, where no node counts as focused. */
  boolean ownsFocus() {
    return getScene() != null && box.equals(getScene().getFocusOwner());
  }

  RepeatedEnterFilter repeatedEnterFilter() {
    return new RepeatedEnterFilter(box, model.text(), InstantSource.system());
  }

  AttachmentBar attachmentBar() {
    return attachmentBar;
  }

  void focus() {
    box.requestFocus();
  }

  private Node buttons(Node modelButton) {
    Button attach = iconButton(Feather.PAPERCLIP, "Attach files", attachmentBar::chooseFiles);
    Button steer = button("Steer", this::steer);
    steer.setId("steer");
    steer.setTooltip(new Tooltip("Add this to the running turn (" + STEER.getDisplayText() + ")"));
    steer.setGraphic(Icons.of(Feather.CORNER_UP_RIGHT));
    steer
        .disableProperty()
        .bind(
            Bindings.createBooleanBinding(
                () -> model.text().get().isBlank() || model.editing().getValue() != null,
                model.text(),
                model.editing()));
    Button stop = button("Stop", model::stop);
    stop.setId("stop-turn");
    stop.setGraphic(Icons.of(Feather.SQUARE));
    Button send = button("Send", this::send, Styles.ACCENT);
    send.setGraphic(Icons.of(Feather.ARROW_UP));
    send.disableProperty()
        .bind(
            attachmentBar
                .visibleProperty()
                .flatMap(any -> model.text().map(it -> !any && it.isBlank())));
    return styled(
        new HBox(
            attach,
            modelButton,
            spacer(),
            shownWhen(running, steer),
            shownWhen(running, stop),
            send),
        "composer-buttons");
  }

  private List<Attachment> attachmentsToSend() {
    return model.editing().getValue() == null ? attachments.files().getValue() : List.of();
  }

  private void send() {
    box.requestFocus();
    if (attachments.isReading()) {
      model.showNotice(READING);
    } else if (!commands.runTyped()) {
      commands.dismissOutput();
      model.send(attachmentsToSend());
    }
  }

  private void steer() {
    commands.steerWithTyped();
    box.requestFocus();
  }

  private void complete(Completion completion) {
    model.text().set(completion.text() + " ");
    focus();
    box.end();
  }

  private void onKeyPressed(KeyEvent key) {
    if (box.isComposing()) {
      if (key.getCode() == KeyCode.ENTER) {
        key.consume();
      }
      return;
    }
    completions.handleArrowKey(key);
    Optional<Completion> suggestion = completions.selected();
    if (key.getCode() == KeyCode.TAB && !key.isShiftDown() && suggestion.isPresent()) {
      key.consume();
      complete(suggestion.get());
    } else if (key.getCode() == KeyCode.ENTER) {
      key.consume();
      onEnter(key, suggestion.filter(it -> !it.text().equals(box.getText())));
    } else if (key.getCode() == KeyCode.ESCAPE) {
      completions.show(List.of());
      commands.dismissOutput();
      model.cancelEdit();
    }
  }

  private void onEnter(KeyEvent key, Optional<Completion> suggestion) {
    if (key.isShiftDown()) {
      box.replaceSelection("\n");
    } else if (STEER.match(key) && running.getValue()) {
      steer();
    } else {
      suggestion.ifPresentOrElse(this::complete, this::send);
    }
  }
}
