package wakeline.ui.chat.composer;

import static javafx.beans.binding.BooleanExpression.booleanExpression;
import static wakeline.ui.kit.Interactions.containsFocusOwner;
import static wakeline.ui.kit.Interactions.disabledWhen;
import static wakeline.ui.kit.Interactions.letTabLeave;
import static wakeline.ui.kit.Layouts.addOnceVisible;
import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Layouts.spacer;
import static wakeline.ui.kit.Widgets.banner;
import static wakeline.ui.kit.Widgets.button;
import static wakeline.ui.kit.Widgets.dismissibleBanner;
import static wakeline.ui.kit.Widgets.iconButton;
import static wakeline.ui.kit.Widgets.isPresent;
import static wakeline.ui.kit.Widgets.smallButton;
import static wakeline.ui.kit.Widgets.styled;

import atlantafx.base.theme.Styles;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.beans.binding.Bindings;
import javafx.beans.binding.BooleanExpression;
import javafx.beans.value.ObservableValue;
import javafx.event.EventHandler;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import wakeline.chat.model.Attachment;
import wakeline.ui.chat.composer.CommandCompletions.Completion;
import wakeline.ui.chat.media.Media;
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.Widgets;

/** The message box with its buttons. Enter sends, Shift+Enter adds a line, and Escape cancels. */
public final class Composer extends VBox {
  public static final KeyCombination STEER_KEY = KeyCombination.keyCombination("Shortcut+Enter");

  private static final double WIDTH_FOR_ALL_BUTTONS = 680;
  private static final Notice READING =
      Notice.info("Not sent yet: an attachment was still being read. Send again.");

  private final ObservedChat chat;
  private final ComposerViewModel model;
  private final CommandsViewModel commands;
  private final AttachmentsViewModel attachments;
  private final ObservableValue<Boolean> running;
  private final MessageBox box;
  private final ModelPicker modelPicker;
  private final FolderPicker folderPicker;
  private final AttachmentBar attachmentBar;
  private final SuggestionList<Completion> completions;

  public Composer(
      ObservedChat chat, ComposerViewModel model, Media media, LocalCommands localCommands) {
    this.chat = chat;
    this.model = model;
    modelPicker = new ModelPicker(chat, model, this::focus);
    commands = new CommandsViewModel(chat, model, localCommands, modelPicker::open);
    folderPicker = new FolderPicker(chat, this::focus);
    attachments = new AttachmentsViewModel(chat, model);
    running = chat.view().map(it -> it.running() != null);
    attachmentBar = new AttachmentBar(attachments, media, this::focus);
    box = new MessageBox(model.text(), attachmentBar::attachFrom);
    box.promptTextProperty().bind(running.map(Composer::prompt));
    // The filter is on the parent, since a consumed key would still reach the box's other filters.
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
    // An edited message keeps its own attachments, so the draft's are hidden meanwhile.
    shownWhen(
        Bindings.createBooleanBinding(
            () -> !attachmentsToSend().isEmpty(), attachments.files(), model.editing()),
        attachmentBar);

    getStyleClass().add("composer");
    setMinHeight(USE_PREF_SIZE);
    getChildren().addAll(box, buttons());
    // Typed text would belong to no chat until the store has loaded one.
    disableProperty().bind(chat.id().map(String::isEmpty));
    disabledProperty().subscribe(this::focus);
    // At launch the chat may be open before there is a scene in which to take the focus.
    sceneProperty()
        .subscribe(
            (_, scene) -> {
              if (scene != null && scene.getFocusOwner() == null) {
                focus();
              }
            });
  }

  /** Creates the notices and panels that the pane places above the message box. */
  public List<Node> dockedNodes() {
    List<Node> nodes = new ArrayList<>(ComposerNotices.of(chat, commands));
    nodes.addAll(List.of(modelPicker, folderPicker));
    nodes.add(dismissibleBanner(model.notice()));
    nodes.add(
        banner(
            model.editing().map(Composer::editingNotice),
            smallButton("Cancel", model::cancelEdit)));
    nodes.addAll(List.of(completions, attachmentBar));
    return nodes;
  }

  /** Returns whether keys would go to the message box, and it holds no text of its own. */
  public boolean isFocusedAndEmpty() {
    return containsFocusOwner(box) && model.textNotBeingSaved().isBlank();
  }

  public boolean hasDraft() {
    return !model.text().get().isBlank() || !attachments.files().getValue().isEmpty();
  }

  public EventHandler<KeyEvent> repeatedEnterFilter() {
    return new RepeatedEnterFilter(box, model.text(), InstantSource.system());
  }

  public void acceptDropsOn(Node area) {
    attachmentBar.acceptDropsOn(area);
  }

  public void chooseFiles() {
    if (attachments.confirmCanAdd()) {
      attachmentBar.chooseFiles(getScene().getWindow());
    }
  }

  public void pickModel() {
    modelPicker.open("");
  }

  public void focus() {
    box.requestFocus();
  }

  private static Notice editingNotice(@Nullable EditedMessage message) {
    return Notice.info(
        message instanceof EditedMessage.Sent
            ? "You are editing an earlier message. Send runs it again, in place of the old one and its reply."
            : "You are editing an unsent message.");
  }

  private static String prompt(boolean turnRunning) {
    return turnRunning ? "Message for after this turn" : "Message Hermes, or type / for commands";
  }

  private Node buttons() {
    BooleanExpression noText = booleanExpression(model.text().map(String::isBlank));
    BooleanExpression editing = booleanExpression(isPresent(model.editing()));
    // Steer and Stop take the place of two settings that only the next turn would use.
    ObservableValue<Boolean> hasRoom =
        running.flatMap(
            busy ->
                widthProperty().map(width -> !busy || width.doubleValue() > WIDTH_FOR_ALL_BUTTONS));
    Button steer = button(Feather.CORNER_UP_RIGHT, "Steer", this::steer);
    steer.setId("steer");
    Widgets.setTooltip(
        steer, () -> "Add this to the running turn (" + STEER_KEY.getDisplayText() + ")");
    Button stop = button(Feather.SQUARE, "Stop", model::stop);
    stop.setId("stop-turn");
    Button send = button(Feather.ARROW_UP, "Send", this::send, Styles.ACCENT);
    return styled(
        addOnceVisible(
            new HBox(),
            iconButton(Feather.PAPERCLIP, "Attach files", this::chooseFiles),
            modelButton(),
            shownWhen(hasRoom, new EffortMenu(chat, model)),
            shownWhen(hasRoom, folderPicker.createButton()),
            spacer(),
            shownWhen(running, disabledWhen(noText.or(editing), steer)),
            shownWhen(running, stop),
            disabledWhen(noText.and(attachmentBar.visibleProperty().not()), send)),
        "composer-buttons");
  }

  private Node modelButton() {
    ObservableValue<String> name = chat.composerState().map(it -> it.settings().model());
    Button button = button(Feather.CHEVRON_UP, "", this::pickModel, Styles.FLAT, "model-button");
    button.setId("model");
    button.setMinWidth(0);
    button.textProperty().bind(name.map(it -> it.isEmpty() ? "Model" : it));
    button.accessibleTextProperty().bind(name.map(it -> "Choose the model. " + it));
    return button;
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
    } else if (STEER_KEY.match(key) && running.getValue()) {
      steer();
    } else {
      suggestion.ifPresentOrElse(this::complete, this::send);
    }
  }
}
