package wakeline.ui.chat;

import static wakeline.ui.kit.Interactions.letTabLeave;
import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Layouts.spacer;
import static wakeline.ui.kit.Widgets.banner;
import static wakeline.ui.kit.Widgets.closeButton;
import static wakeline.ui.kit.Widgets.label;
import static wakeline.ui.kit.Widgets.smallButton;
import static wakeline.ui.kit.Widgets.styled;

import atlantafx.base.theme.Styles;
import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.TextArea;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.jspecify.annotations.Nullable;
import wakeline.chat.ChatService;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.view.ChatView;
import wakeline.chat.view.ComposerState;
import wakeline.ui.chat.CommandsViewModel.Output;
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.Texts;
import wakeline.ui.kit.Tone;

/** What stands above the message box while there is something to say about sending. */
final class ComposerNotices {
  private static final int MAX_OUTPUT_ROWS = 8;

  private ComposerNotices() {}

  static List<Node> of(
      ChatService chats,
      ObservableValue<ChatView> chat,
      ObservableValue<ComposerState> composerState,
      ObservableValue<String> holdReason,
      CommandsViewModel commands) {
    Node anyway = smallButton("Send anyway", () -> chats.sendAnyway(chat.getValue().id()));
    ObservableValue<Boolean> anyWaits =
        chat.map(
            view ->
                view.outbox().stream().anyMatch(it -> it.state() == OutboxMessage.State.WAITING));
    return List.of(
        output(commands),
        banner(
            holdReason.map(it -> notice(Tone.WARN, "New messages are held. ", it)),
            shownWhen(anyWaits, anyway)),
        banner(
            composerState.map(
                it -> notice(Tone.BAD, "This draft is not saved. ", it.draftProblem()))),
        banner(composerState.map(it -> notice(Tone.INFO, "", it.uploadStatus()))),
        banner(composerState.map(ComposerState::steering).map(ComposerNotices::steering)));
  }

  private static @Nullable Notice notice(Tone tone, String prefix, String message) {
    return message.isEmpty() ? null : new Notice(tone, prefix + message);
  }

  private static @Nullable Notice steering(List<String> texts) {
    return notice(
        Tone.INFO,
        "Hermes reads this after its present step: ",
        Texts.quoted(String.join(" ", texts)));
  }

  private static Node output(CommandsViewModel commands) {
    var heading = label("", Styles.TEXT_BOLD);
    heading.textProperty().bind(commands.output().map(Output::command));
    var text = styled(new TextArea(), "code");
    text.setId("command-output");
    text.setAccessibleText("The command's output");
    text.setEditable(false);
    // Longer output is laid out for a terminal, and wrapping would break its columns.
    text.wrapTextProperty().bind(text.textProperty().map(it -> it.lines().count() <= 2));
    text.textProperty().bind(commands.output().map(Output::text));
    text.prefRowCountProperty()
        .bind(text.textProperty().map(it -> Math.clamp(it.lines().count(), 2, MAX_OUTPUT_ROWS)));
    letTabLeave(text);
    var top = new HBox(heading, spacer(), closeButton("Close", commands::dismissOutput));
    return shownWhen(
        commands.output().map(it -> !it.text().isEmpty()),
        styled(new VBox(styled(top, "actions"), text), "panel", "aside"));
  }
}
