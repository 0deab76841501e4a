package wakeline.ui.chat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import wakeline.chat.ChatActions;
import wakeline.chat.model.SlashCommand;
import wakeline.chat.model.SlashCommand.Line;
import wakeline.link.CallResult;
import wakeline.ui.chat.CommandCompletions.Completion;
import wakeline.ui.kit.Notice;

/**
 * What the box's text can be besides a message: a slash command, or steering. Neither is queued,
 * and the text leaves the box only once the gateway has taken it.
 */
final class CommandsViewModel {
  private static final String SEND_AS_MESSAGE_HINT =
      " To send this as a message, begin it with a space.";

  private static final Notice STILL_BUSY =
      Notice.info("Waiting for the gateway to answer the last command…");

  /** The gateway's own would act on a hidden terminal, or on the model of every chat. */
  private static final List<SlashCommand> LOCAL_COMMANDS =
      List.of(
          new SlashCommand("new", "Start a new chat", List.of("reset", "clear"), List.of()),
          new SlashCommand("model", "Choose this chat's model", List.of("models"), List.of()),
          new SlashCommand("title", "Rename this chat", List.of("rename"), List.of()),
          new SlashCommand("steer", "Add words to the running turn", List.of(), List.of()),
          new SlashCommand("help", "List the commands", List.of(), List.of()));

  /** What the pane does for the commands that are Wakeline's own. An argument may be empty. */
  record LocalActions(Runnable newChat, Consumer<String> pickModel, Consumer<String> rename) {}

  /** What a command printed. */
  record Output(String command, String text) {
    static final Output NONE = new Output("", "");
  }

  private final ChatActions actions;
  private final ComposerViewModel composer;
  private final Executor fxThread;
  private final LocalActions localActions;
  private final ObjectProperty<List<SlashCommand>> knownCommands =
      new SimpleObjectProperty<>(LOCAL_COMMANDS);
  private final ObjectProperty<Output> output = new SimpleObjectProperty<>(Output.NONE);
  private final ObservableValue<List<Completion>> completions;
  private String loadedForChat = "";

  /** By chat, the text that the gateway is acting on. It stays in the box meanwhile. */
  private final Map<String, String> pendingText = new HashMap<>();

  CommandsViewModel(
      ChatActions actions,
      ComposerViewModel composer,
      Executor fxThread,
      LocalActions localActions) {
    this.actions = actions;
    this.composer = composer;
    this.fxThread = fxThread;
    this.localActions = localActions;
    completions =
        Bindings.createObjectBinding(
            () ->
                isEditing()
                    ? List.of()
                    : CommandCompletions.of(composer.text().get(), knownCommands.get()),
            composer.text(),
            composer.editing(),
            knownCommands);
    composer.chatId().subscribe((_, _) -> dismissOutput());
    composer.text().subscribe((_, typed) -> loadCommandsOnSlash(typed));
  }

  ObservableValue<List<Completion>> completions() {
    return completions;
  }

  ObservableValue<Output> output() {
    return output;
  }

  void dismissOutput() {
    output.set(Output.NONE);
  }

  /** Runs the box's text if it is a command. Returns false if it is free to go as a message. */
  boolean runTyped() {
    String typed = composer.text().get();
    if (isEditing()) {
      return false;
    }
    Optional<Line> line = Line.parse(typed);
    String pending = pendingText.get(composer.chatId().getValue());
    if (pending != null && (line.isPresent() || typed.startsWith(pending))) {
      composer.showNotice(STILL_BUSY);
      return true;
    }
    if (line.isPresent() && composer.isSettled()) {
      composer.showNotice(null);
      dismissOutput();
      find(line.get(), LOCAL_COMMANDS)
          .ifPresentOrElse(
              local -> runLocal(local.name(), line.get().argument(), typed),
              () -> runOnGateway(line.get(), typed));
    }
    return line.isPresent();
  }

  void steerWithTyped() {
    if (pendingText.containsKey(composer.chatId().getValue())) {
      composer.showNotice(STILL_BUSY);
    } else if (!isEditing() && composer.isSettled() && !composer.text().get().isBlank()) {
      steer(composer.text().get(), composer.text().get());
    }
  }

  private void runLocal(String name, String argument, String typed) {
    if (name.equals("steer")) {
      steer(argument, typed);
      return;
    }
    composer.removeFromDraft(composer.chatId().getValue(), typed);
    switch (name) {
      case "model" ->
          localActions.pickModel.accept(argument.replaceAll("(^|\\s)--\\S+", "").strip());
      case "title" -> localActions.rename.accept(argument);
      case "help" -> composer.text().set("/");
      default -> localActions.newChat.run();
    }
  }

  private void steer(String text, String typed) {
    String chatId = markPending(typed);
    composer.showNotice(null);
    actions.steer(
        chatId,
        text,
        clearingPending(
            chatId,
            result -> {
              switch (result) {
                case CallResult.Ok<Boolean> ok when ok.value() -> {
                  composer.showNotice(null);
                  composer.removeFromDraft(chatId, typed);
                }
                case CallResult.Ok<Boolean> _ ->
                    composer.showNotice(Notice.warn("No turn is running that could be steered."));
                default -> composer.showNotice(FailureNotices.of(result, "turn", "steered"));
              }
            }));
  }

  /** An unknown name is looked up afresh, since skills come and go. */
  private void runOnGateway(Line line, String typed) {
    String chatId = markPending(typed);
    composer.showNotice(Notice.info("Running /" + line.name() + "…"));
    if (find(line, knownCommands.get()).isPresent()) {
      run(chatId, line, typed);
      return;
    }
    loadCommands(
        chatId,
        result -> {
          if (find(line, knownCommands.get()).isPresent()) {
            run(chatId, line, typed);
            return;
          }
          pendingText.remove(chatId);
          String why =
              result instanceof CallResult.Ok
                  ? "There is no command /" + line.name() + " here."
                  : FailureNotices.of(result, "command", "looked up").text();
          composer.showNotice(Notice.warn(why + SEND_AS_MESSAGE_HINT));
        });
  }

  private void run(String chatId, Line line, String typed) {
    actions.runCommand(
        chatId,
        line,
        clearingPending(
            chatId,
            result -> {
              if (result instanceof CallResult.Ok(SlashCommand.Result value)) {
                showResult(chatId, line, typed, value);
              } else {
                composer.showNotice(FailureNotices.of(result, "command", "run"));
              }
            }));
  }

  private void showResult(String chatId, Line line, String typed, SlashCommand.Result value) {
    composer.removeFromDraft(chatId, typed);
    boolean chatShown = composer.isShown(chatId);
    String shown = value.output();
    if (chatShown && !isEditing()) {
      composer.showNotice(null);
      composer.text().set(value.draft() + composer.text().get());
    } else {
      // Such text has been taken out of the history, so this may be its only copy.
      shown = (shown + "\n\n" + value.draft()).strip();
    }
    String heading = line.text() + (chatShown ? "" : " (in another chat)");
    output.set(new Output(heading, shown));
  }

  private void loadCommandsOnSlash(String typed) {
    if (typed.equals("/") && !loadedForChat.equals(composer.chatId().getValue())) {
      loadCommands(composer.chatId().getValue(), _ -> {});
    }
  }

  private void loadCommands(String chatId, Consumer<CallResult<List<SlashCommand>>> callback) {
    actions.commands(
        chatId,
        result ->
            fxThread.execute(
                () -> {
                  if (result instanceof CallResult.Ok(List<SlashCommand> remote)) {
                    loadedForChat = chatId;
                    Stream<SlashCommand> others =
                        remote.stream()
                            .filter(
                                it ->
                                    LOCAL_COMMANDS.stream()
                                        .noneMatch(local -> local.answersTo(it.name())));
                    knownCommands.set(Stream.concat(LOCAL_COMMANDS.stream(), others).toList());
                  }
                  callback.accept(result);
                }));
  }

  private static Optional<SlashCommand> find(Line line, List<SlashCommand> commands) {
    return commands.stream().filter(it -> it.answersTo(line.name())).findFirst();
  }

  private boolean isEditing() {
    return composer.editing().getValue() != null;
  }

  private String markPending(String typed) {
    pendingText.put(composer.chatId().getValue(), typed);
    return composer.chatId().getValue();
  }

  private <T> Consumer<T> clearingPending(String chatId, Consumer<T> callback) {
    return value ->
        fxThread.execute(
            () -> {
              pendingText.remove(chatId);
              callback.accept(value);
            });
  }
}
