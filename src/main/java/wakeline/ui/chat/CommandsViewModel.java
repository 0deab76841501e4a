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
import wakeline.chat.SlashCommand;
import wakeline.chat.SlashCommand.Line;
import wakeline.link.Outcome;
import wakeline.ui.chat.Completions.Completion;
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.Tone;

/**
 * What the box's text can be besides a message: a slash command, or steering. Neither is queued,
 * and the text leaves the box only once the gateway has taken it.
 */
final class CommandsViewModel {
  private static final String AS_MESSAGE = " To send this as a message, begin it with a space.";

  private static final Notice STILL_BUSY =
      new Notice(Tone.INFO, "Waiting for the gateway to answer the last command…");

  /** The gateway's own would act on a hidden terminal, or on the model of every chat. */
  private static final List<SlashCommand> OURS =
      List.of(
          new SlashCommand("new", "Start a new chat", List.of("reset", "clear"), List.of()),
          new SlashCommand("model", "Choose this chat's model", List.of("models"), List.of()),
          new SlashCommand("title", "Rename this chat", List.of("rename"), List.of()),
          new SlashCommand("steer", "Add words to the running turn", List.of(), List.of()),
          new SlashCommand("help", "List the commands", List.of(), List.of()));

  /** What the pane does for the commands that are Wakeline's own. An argument may be empty. */
  record Own(Runnable newChat, Consumer<String> pickModel, Consumer<String> rename) {}

  /** What a command printed. */
  record Output(String command, String text) {
    static final Output NONE = new Output("", "");
  }

  private final ChatActions actions;
  private final ComposerViewModel box;
  private final Executor fxThread;
  private final Own own;
  private final ObjectProperty<List<SlashCommand>> known = new SimpleObjectProperty<>(OURS);
  private final ObjectProperty<Output> output = new SimpleObjectProperty<>(Output.NONE);
  private final ObservableValue<List<Completion>> completions;
  private String listedFor = "";

  /** By chat, the text that the gateway is acting on. It stays in the box meanwhile. */
  private final Map<String, String> underWay = new HashMap<>();

  CommandsViewModel(ChatActions actions, ComposerViewModel box, Executor fxThread, Own own) {
    this.actions = actions;
    this.box = box;
    this.fxThread = fxThread;
    this.own = own;
    completions =
        Bindings.createObjectBinding(
            () -> isEditing() ? List.of() : Completions.of(box.text().get(), known.get()),
            box.text(),
            box.editing(),
            known);
    box.chatId().subscribe((_, _) -> dismissOutput());
    box.text().subscribe((_, typed) -> listIfBegun(typed));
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
    String typed = box.text().get();
    if (isEditing()) {
      return false;
    }
    Optional<Line> line = Line.parse(typed);
    String earlier = underWay.get(box.chatId().getValue());
    if (earlier != null && (line.isPresent() || typed.startsWith(earlier))) {
      box.report(STILL_BUSY);
      return true;
    }
    if (line.isPresent() && box.isSettled()) {
      box.report(null);
      dismissOutput();
      find(line.get(), OURS)
          .ifPresentOrElse(
              ours -> runOurs(ours.name(), line.get().argument(), typed),
              () -> runThere(line.get(), typed));
    }
    return line.isPresent();
  }

  void steerWithTyped() {
    if (underWay.containsKey(box.chatId().getValue())) {
      box.report(STILL_BUSY);
    } else if (!isEditing() && box.isSettled() && !box.text().get().isBlank()) {
      steer(box.text().get(), box.text().get());
    }
  }

  private void runOurs(String name, String argument, String typed) {
    if (name.equals("steer")) {
      steer(argument, typed);
      return;
    }
    box.take(box.chatId().getValue(), typed);
    switch (name) {
      case "model" -> own.pickModel.accept(argument.replaceAll("(^|\\s)--\\S+", "").strip());
      case "title" -> own.rename.accept(argument);
      case "help" -> box.text().set("/");
      default -> own.newChat.run();
    }
  }

  private void steer(String words, String typed) {
    String chatId = begin(typed);
    box.report(null);
    actions.steer(
        chatId,
        words,
        ending(
            chatId,
            outcome -> {
              switch (outcome) {
                case Outcome.Ok<Boolean> ok when ok.value() -> {
                  box.report(null);
                  box.take(chatId, typed);
                }
                case Outcome.Ok<Boolean> _ ->
                    box.report(new Notice(Tone.WARN, "No turn is running that could be steered."));
                default -> box.report(Setbacks.of(outcome, "turn", "steered"));
              }
            }));
  }

  /** An unknown name is looked up afresh, since skills come and go. */
  private void runThere(Line line, String typed) {
    String chatId = begin(typed);
    box.report(new Notice(Tone.INFO, "Running /" + line.name() + "…"));
    if (find(line, known.get()).isPresent()) {
      run(chatId, line, typed);
      return;
    }
    list(
        chatId,
        outcome -> {
          if (find(line, known.get()).isPresent()) {
            run(chatId, line, typed);
            return;
          }
          underWay.remove(chatId);
          String why =
              outcome instanceof Outcome.Ok
                  ? "There is no command /" + line.name() + " here."
                  : Setbacks.of(outcome, "command", "looked up").text();
          box.report(new Notice(Tone.WARN, why + AS_MESSAGE));
        });
  }

  private void run(String chatId, Line line, String typed) {
    actions.run(
        chatId,
        line,
        ending(
            chatId,
            outcome -> {
              if (outcome instanceof Outcome.Ok(SlashCommand.Result result)) {
                ran(chatId, line, typed, result);
              } else {
                box.report(Setbacks.of(outcome, "command", "run"));
              }
            }));
  }

  private void ran(String chatId, Line line, String typed, SlashCommand.Result result) {
    box.take(chatId, typed);
    boolean here = box.isShown(chatId);
    String shown = result.output();
    if (here && !isEditing()) {
      box.report(null);
      box.text().set(result.draft() + box.text().get());
    } else {
      // Such text has been taken out of the history, so this may be its only copy.
      shown = (shown + "\n\n" + result.draft()).strip();
    }
    String heading = line.text() + (here ? "" : " (in another chat)");
    output.set(new Output(heading, shown));
  }

  private void listIfBegun(String typed) {
    if (typed.equals("/") && !listedFor.equals(box.chatId().getValue())) {
      list(box.chatId().getValue(), _ -> {});
    }
  }

  private void list(String chatId, Consumer<Outcome<List<SlashCommand>>> then) {
    actions.commands(
        chatId,
        outcome ->
            fxThread.execute(
                () -> {
                  if (outcome instanceof Outcome.Ok(List<SlashCommand> theirs)) {
                    listedFor = chatId;
                    Stream<SlashCommand> others =
                        theirs.stream()
                            .filter(
                                it -> OURS.stream().noneMatch(ours -> ours.answersTo(it.name())));
                    known.set(Stream.concat(OURS.stream(), others).toList());
                  }
                  then.accept(outcome);
                }));
  }

  private static Optional<SlashCommand> find(Line line, List<SlashCommand> commands) {
    return commands.stream().filter(it -> it.answersTo(line.name())).findFirst();
  }

  private boolean isEditing() {
    return box.editing().getValue() != null;
  }

  private String begin(String typed) {
    underWay.put(box.chatId().getValue(), typed);
    return box.chatId().getValue();
  }

  private <T> Consumer<T> ending(String chatId, Consumer<T> then) {
    return result ->
        fxThread.execute(
            () -> {
              underWay.remove(chatId);
              then.accept(result);
            });
  }
}
