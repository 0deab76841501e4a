package wakeline.ui.chat.composer;

import static wakeline.ui.kit.Interactions.letTabLeave;
import static wakeline.ui.kit.Layouts.card;
import static wakeline.ui.kit.Layouts.cardHeader;
import static wakeline.ui.kit.Layouts.shownWhen;
import static wakeline.ui.kit.Widgets.banner;
import static wakeline.ui.kit.Widgets.closeButton;
import static wakeline.ui.kit.Widgets.codeArea;
import static wakeline.ui.kit.Widgets.label;
import static wakeline.ui.kit.Widgets.smallButton;
import static wakeline.ui.kit.Widgets.styled;

import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.TextArea;
import org.jspecify.annotations.Nullable;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.view.ComposerState;
import wakeline.ui.chat.composer.CommandsViewModel.Output;
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.Texts;
import wakeline.ui.kit.Tone;

/** Creates the notices about sending, and the panel that shows a command's output. */
final class ComposerNotices {
  private static final int MAX_OUTPUT_ROWS = 8;

  private ComposerNotices() {}

  static List<Node> of(ObservedChat chat, CommandsViewModel commands) {
    ObservableValue<ComposerState> composerState = chat.composerState();

    Node anyway = smallButton("Send anyway", () -> chat.service().sendAnyway(chat.current().id()));
    ObservableValue<Boolean> anyWaits =
        chat.view()
            .map(
                view ->
                    view.outbox().stream()
                        .anyMatch(it -> it.state() == OutboxMessage.State.WAITING));
    return List.of(
        output(commands),
        banner(
            composerState.map(
                it -> notice(Tone.WARN, "New messages in this chat are held. ", it.pauseReason())),
            shownWhen(anyWaits, anyway)),
        banner(
            composerState.map(
                it -> notice(Tone.BAD, "This draft is not saved. ", it.draftProblem()))),
        banner(composerState.map(it -> notice(Tone.INFO, "", it.progress()))),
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
    Label heading = label("");
    heading.textProperty().bind(commands.output().map(Output::command));
    TextArea text = codeArea("The command's output");
    text.setId("command-output");
    // Longer output is laid out for a terminal, and wrapping would break its columns.
    text.wrapTextProperty().bind(text.textProperty().map(it -> it.lines().count() <= 2));
    text.textProperty().bind(commands.output().map(Output::text));
    text.prefRowCountProperty()
        .bind(text.textProperty().map(it -> Math.clamp(it.lines().count(), 2, MAX_OUTPUT_ROWS)));
    letTabLeave(text);
    Node header = cardHeader(heading, closeButton("Close", commands::dismissOutput));
    return shownWhen(
        commands.output().map(it -> !it.text().isEmpty()), styled(card(header, text), "aside"));
  }
}
