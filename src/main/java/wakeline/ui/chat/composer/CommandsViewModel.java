package wakeline.ui.chat.composer;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import wakeline.chat.model.SlashCommand;
import wakeline.chat.model.SlashCommand.Line;
import wakeline.link.CallResult;
import wakeline.ui.chat.composer.CommandCompletions.Completion;
import wakeline.ui.kit.Notice;

/**
 * Runs slash commands and steers the running turn. Neither is queued, and the text leaves the
 * message box only once the gateway has accepted it.
 */
final class CommandsViewModel {
  private static final String SEND_AS_MESSAGE_HINT =
      " To send this as a message, begin it with a space.";

  private static final Notice STILL_BUSY =
      Notice.info("Waiting for the gateway to answer the last command…");

  /**
   * The gateway's versions of these would act on a hidden terminal, on every chat's model, or
   * without asking.
   */
  private static final List<SlashCommand> LOCAL_COMMANDS =
      List.of(
          new SlashCommand("new", "Start a new chat", List.of("reset", "clear"), List.of()),
          new SlashCommand("model", "Choose this chat's model", List.of("models"), List.of()),
          new SlashCommand("title", "Rename this chat", List.of("rename"), List.of()),
          new SlashCommand("steer", "Add words to the running turn", List.of(), List.of()),
          new SlashCommand(
              "undo", "Undo the last turn, or a number of turns", List.of(), List.of()),
          new SlashCommand("retry", "Regenerate the last reply", List.of("regenerate"), List.of()),
          new SlashCommand("branch", "Go on in a copy of this chat", List.of("fork"), List.of()),
          new SlashCommand(
              "compress",
              "Have Hermes summarize the earlier messages",
              List.of("compact"),
              List.of()),
          new SlashCommand("help", "List the commands", List.of(), List.of()));

  record Output(String command, String text) {
    static final Output NONE = new Output("", "");
  }

  private final ObservedChat chat;
  private final ComposerViewModel composer;

  private final LocalCommands localActions;
  private final Consumer<String> pickModel;
  private final ObjectProperty<List<SlashCommand>> knownCommands =
      new SimpleObjectProperty<>(LOCAL_COMMANDS);
  private final ObjectProperty<Output> output = new SimpleObjectProperty<>(Output.NONE);
  private final ObservableValue<List<Completion>> completions;
  private String loadedForChat = "";

  /** Holds by chat id the text that the gateway is acting on. That text stays in the box. */
  private final Map<String, String> pendingText = new HashMap<>();

  CommandsViewModel(
      ObservedChat chat,
      ComposerViewModel composer,
      LocalCommands localActions,
      Consumer<String> pickModel) {
    this.pickModel = pickModel;
    this.chat = chat;
    this.composer = composer;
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
    chat.id().subscribe((_, _) -> dismissOutput());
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

  /** Runs the typed text if it is a command. Returns false if it may be sent as a message. */
  boolean runTyped() {
    String typed = composer.text().get();
    if (isEditing()) {
      return false;
    }
    Optional<Line> line = Line.parse(typed);
    String pending = pendingText.get(chat.current().id());
    if (pending != null && (line.isPresent() || typed.startsWith(pending))) {
      composer.showNotice(STILL_BUSY);
      return true;
    }
    if (line.isPresent() && composer.isSettled()) {
      composer.showNotice(null);
      dismissOutput();
      find(line.get().name(), LOCAL_COMMANDS)
          .ifPresentOrElse(
              local -> runLocal(local.name(), line.get().argument(), typed),
              () -> runOnGateway(line.get(), typed));
    }
    return line.isPresent();
  }

  void steerWithTyped() {
    if (pendingText.containsKey(chat.current().id())) {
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
    if (name.equals("undo") && !argument.matches("|[1-9]\\d{0,8}")) {
      composer.showNotice(Notice.warn("Type /undo, or a number of turns, as in /undo 3."));
      return;
    }
    composer.removeFromDraft(chat.current().id(), typed);
    switch (name) {
      case "model" -> pickModel.accept(argument.replaceAll("(^|\\s)--\\S+", "").strip());
      case "title" -> localActions.rename().accept(argument);
      case "undo" ->
          localActions.undo().accept(argument.isEmpty() ? 1 : Integer.parseInt(argument));
      case "retry" -> localActions.retry().run();
      case "branch" -> localActions.branch().run();
      case "compress" -> localActions.compress().accept(argument);
      case "help" -> composer.text().set("/");
      default -> localActions.newChat().run();
    }
  }

  private void steer(String text, String typed) {
    String chatId = markPending(typed);
    composer.showNotice(null);
    chat.actions()
        .steer(chatId, text, chat.bridge().onFxThread(result -> onSteered(chatId, typed, result)));
  }

  private void onSteered(String chatId, String typed, CallResult<Boolean> result) {
    pendingText.remove(chatId);
    if (!(result instanceof CallResult.Ok(Boolean accepted))) {
      composer.showFailure(result, "turn", "steered");
    } else if (accepted) {
      composer.showNotice(null);
      composer.removeFromDraft(chatId, typed);
    } else {
      composer.showNotice(Notice.warn("No turn is running that could be steered."));
    }
  }

  /** An unknown name reloads the list, since the gateway's skills can change at any time. */
  private void runOnGateway(Line line, String typed) {
    String chatId = markPending(typed);
    composer.showNotice(Notice.info("Running /" + line.name() + "…"));
    if (find(line.name(), knownCommands.get()).isPresent()) {
      run(chatId, line, typed);
      return;
    }
    loadCommands(
        chatId,
        result -> {
          if (find(line.name(), knownCommands.get()).isPresent()) {
            run(chatId, line, typed);
            return;
          }
          pendingText.remove(chatId);
          String reason =
              result instanceof CallResult.Ok
                  ? "There is no command /" + line.name() + " here."
                  : FailureNotices.of(result, "command", "looked up").text();
          composer.showNotice(Notice.warn(reason + SEND_AS_MESSAGE_HINT));
        });
  }

  private void run(String chatId, Line line, String typed) {
    chat.actions()
        .runCommand(
            chatId, line, chat.bridge().onFxThread(result -> onRun(chatId, line, typed, result)));
  }

  private void onRun(
      String chatId, Line line, String typed, CallResult<SlashCommand.Result> result) {
    pendingText.remove(chatId);
    if (!(result instanceof CallResult.Ok(SlashCommand.Result value))) {
      composer.showFailure(result, "command", "run");
      return;
    }
    composer.removeFromDraft(chatId, typed);
    boolean chatShown = composer.isShown(chatId);
    String shown = value.output();
    if (chatShown && !isEditing()) {
      composer.showNotice(null);
      composer.text().set(value.draft() + composer.text().get());
    } else {
      // The command removed this text from the history, so this may be its only copy.
      shown = (shown + "\n\n" + value.draft()).strip();
    }
    String heading = line.text() + (chatShown ? "" : " (in another chat)");
    output.set(new Output(heading, shown));
  }

  private void loadCommandsOnSlash(String typed) {
    if (typed.equals("/") && !loadedForChat.equals(chat.current().id())) {
      loadCommands(chat.current().id(), _ -> {});
    }
  }

  private void loadCommands(String chatId, Consumer<CallResult<List<SlashCommand>>> callback) {
    Consumer<CallResult<List<SlashCommand>>> remember = result -> onCommandsLoaded(chatId, result);
    chat.actions().commands(chatId, chat.bridge().onFxThread(remember.andThen(callback)));
  }

  private void onCommandsLoaded(String chatId, CallResult<List<SlashCommand>> result) {
    if (result instanceof CallResult.Ok(List<SlashCommand> remote)) {
      loadedForChat = chatId;
      Stream<SlashCommand> others =
          remote.stream().filter(it -> find(it.name(), LOCAL_COMMANDS).isEmpty());
      knownCommands.set(Stream.concat(LOCAL_COMMANDS.stream(), others).toList());
    }
  }

  private static Optional<SlashCommand> find(String name, List<SlashCommand> commands) {
    return commands.stream().filter(it -> it.answersTo(name)).findFirst();
  }

  private boolean isEditing() {
    return composer.editing().getValue() != null;
  }

  private String markPending(String typed) {
    pendingText.put(chat.current().id(), typed);
    return chat.current().id();
  }
}
