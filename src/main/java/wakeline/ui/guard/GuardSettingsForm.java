package wakeline.ui.guard;

import static wakeline.ui.kit.Forms.checkBox;
import static wakeline.ui.kit.Forms.help;
import static wakeline.ui.kit.Forms.inlineField;
import static wakeline.ui.kit.Forms.input;
import static wakeline.ui.kit.Forms.multilineInput;
import static wakeline.ui.kit.Interactions.disabledWhen;
import static wakeline.ui.kit.Layouts.actionRow;
import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Layouts.spacer;
import static wakeline.ui.kit.Widgets.button;
import static wakeline.ui.kit.Widgets.optionalText;
import static wakeline.ui.kit.Widgets.styled;
import static wakeline.ui.kit.Widgets.text;

import atlantafx.base.theme.Styles;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import wakeline.chat.model.ChatOrigin;
import wakeline.chat.view.ChatListState;
import wakeline.health.guard.GuardParameter;
import wakeline.ui.kit.Texts;

/** Edits the guard's settings. */
final class GuardSettingsForm extends VBox {
  private static final ChatOption NO_CHAT = new ChatOption("", "No chat");

  private final GuardSettingsDraft draft;

  private record ChatOption(String id, String title) {
    @Override
    public String toString() {
      return title;
    }
  }

  /** Takes the chats that an alarm can be sent to, if this gateway has chats. */
  GuardSettingsForm(GuardSettingsDraft draft, Optional<ObservableValue<ChatListState>> chats) {
    this.draft = draft;
    getStyleClass().add("guard-fields");
    add(number(GuardParameter.INTERVAL), number(GuardParameter.ESCALATE_AFTER));
    chats.ifPresent(listState -> add(chat(listState)));

    CheckBox restart =
        checkBox("Restart the gateway service when it has crashed or frozen", draft.restart());
    restart.setId("guard-restart");
    // Save is out of sight from here, and a tick alone looks as if the guard were armed.
    Label unsaved = text("Not saved yet", Styles.WARNING, Styles.TEXT_BOLD);
    add(
        styled(
            new HBox(restart, shownWhen(draft.restartUnsaved(), unsaved)), "group", "inline-field"),
        help(
            "The guard never restarts it after a deliberate stop, on a configuration error, or while its state is unknown. Restarting works on this computer, over SSH, or through a chat server that runs separately."),
        number(GuardParameter.RESTART_AFTER),
        number(GuardParameter.COOLDOWN),
        number(GuardParameter.GIVE_UP_AFTER));

    add(
        text("Also check", Styles.TEXT_BOLD, "group"),
        line("The gateway's own port", "port", draft.port(), "optional; not by URL alone"),
        targets(),
        number(GuardParameter.PORT_TIMEOUT),
        number(GuardParameter.LEASE_STALE));

    Button discard = disabledWhen(draft.unchanged(), button("Discard", draft::discard));
    Button save = disabledWhen(draft.cannotSave(), button("Save", draft::save, Styles.ACCENT));
    save.setId("guard-save");
    add(actionRow(spacer(), discard, save));
  }

  private void add(Node... nodes) {
    getChildren().addAll(nodes);
  }

  private Node number(GuardParameter parameter) {
    return line(parameter.label(), parameter.key(), draft.number(parameter), parameter.unit());
  }

  private Node line(String name, String id, GuardSettingsDraft.Field<?> field, String after) {
    TextField input = input(new TextField(), "guard-" + id, field.text(), draft::save);
    input.setPrefColumnCount(5);
    return inlineField(name, input, new HBox(input, help(after)), error(input, field));
  }

  private Node targets() {
    TextArea input = multilineInput("guard-targets", draft.targets().text());
    input.setPrefColumnCount(10);
    input.setPromptText("database=5432");

    return inlineField(
        "Extra targets",
        input,
        input,
        error(input, draft.targets()),
        help(
            "One to a line: NAME=PORT, NAME=HOST:PORT or NAME=/path/of/a/lease. They raise the"
                + " alarm, and are never restarted."));
  }

  private Node chat(ObservableValue<ChatListState> listState) {
    var box = new ComboBox<ChatOption>();
    box.setId("guard-chat");
    Runnable list = () -> fillChats(box, listState.getValue());
    list.run();
    box.setOnShowing(_ -> list.run());
    draft.chatId().subscribe(list);
    listState.map(it -> it.rows().size()).subscribe(list);
    box.valueProperty()
        .subscribe(
            (_, picked) -> {
              if (picked != null) {
                draft.chatId().set(picked.id());
              }
            });
    return inlineField(
        "Also send the alarm to",
        box,
        box,
        help("The alarm is sent as a message from you, so the agent may act on it."));
  }

  private void fillChats(ComboBox<ChatOption> box, ChatListState listState) {
    String id = draft.chatId().get();
    if (box.getValue() != null && box.getValue().id().equals(id) && box.isShowing()) {
      return;
    }
    List<ChatOption> chats = new ArrayList<>(List.of(NO_CHAT));
    listState.rows().stream()
        .filter(it -> it.origin().kind() != ChatOrigin.Kind.JOB)
        .forEach(it -> chats.add(new ChatOption(it.id(), Texts.chatTitle(it.title()))));
    ChatOption chosen =
        chats.stream()
            .filter(it -> it.id().equals(id))
            .findFirst()
            .orElse(new ChatOption(id, "A chat that is no longer listed"));
    if (!chats.equals(box.getItems())) {
      box.getItems().setAll(chats);
    }
    box.setValue(chosen);
  }

  private static Label error(Node input, GuardSettingsDraft.Field<?> field) {
    ObservableValue<String> error = field.error();
    input.accessibleHelpProperty().bind(error);
    error.subscribe(text -> input.pseudoClassStateChanged(Styles.STATE_DANGER, !text.isEmpty()));
    return optionalText(error, Styles.DANGER, Styles.TEXT_SMALL);
  }
}
