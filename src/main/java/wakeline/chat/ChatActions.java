package wakeline.chat;

import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import wakeline.chat.Errands.Effect;
import wakeline.link.CallResult;
import wakeline.loop.Published;
import wakeline.store.Commit;

/**
 * What the window does to a chat besides sending in it. Any thread may call; the work and the
 * callbacks happen on the loop. Whatever needs the gateway is tried once, and never queued.
 */
public final class ChatActions {
  /**
   * The code of a rejection that came after some of the work was or may have been done. Its message
   * tells the whole story.
   */
  public static final int PARTLY_DONE = -1;

  private static final String NO_CHAT = "This chat no longer exists.";

  private final ChatServices services;
  private final ChatList list;

  ChatActions(ChatServices services, ChatList list) {
    this.services = services;
    this.list = list;
  }

  public Published<Composing> composing() {
    return list.composing();
  }

  /** Puts a file beside the chat's draft, on disk. */
  public void attach(String chatId, String name, byte[] content, Consumer<Commit<Enclosure>> done) {
    in(
        chatId,
        chat -> chat.tray().add(name, content, done),
        () -> done.accept(new Commit.Failed<>(NO_CHAT)));
  }

  public void detach(String chatId, Enclosure file, Consumer<Commit<Enclosure>> done) {
    in(chatId, chat -> chat.tray().remove(file, done), () -> {});
  }

  public void rename(String chatId, String title, Consumer<CallResult<String>> done) {
    ask(
        chatId,
        done,
        chat -> {
          if (!chat.record().established()) {
            refuse(done, "A chat can be named once it has a message.");
            return;
          }
          chat.errands()
              .<String>add(
                  Effect.NONE,
                  (controls, report) -> controls.rename(title.strip(), report),
                  outcome -> {
                    if (outcome instanceof CallResult.Ok(String saved)) {
                      list.renamed(chat, saved);
                    }
                    done.accept(outcome);
                  });
        });
  }

  /**
   * Deletes a chat on the gateway, and then here.
   *
   * @param unsent how many of its messages the user has agreed to lose
   */
  public void delete(String chatId, int unsent, Consumer<CallResult<Boolean>> done) {
    ask(chatId, done, chat -> new Deletion(services, list, chat, done).start(unsent));
  }

  public void models(String chatId, Consumer<CallResult<List<Model>>> done) {
    fetch(chatId, Controls::models, done);
  }

  /** Changes the model of this chat alone. */
  public void use(
      String chatId, Model model, String consent, Consumer<CallResult<Model.Change>> done) {
    ask(
        chatId,
        done,
        chat -> {
          if (!model.isWellFormed()) {
            refuse(done, "“" + model.id() + "” is not a model's name.");
          } else if (chat.mirror().isRunning()) {
            refuse(done, "The model can be changed once this turn is over.");
          } else {
            chat.modelChoice().choose(model, consent, done);
          }
        });
  }

  public void commands(String chatId, Consumer<CallResult<List<SlashCommand>>> done) {
    fetch(chatId, Controls::commands, done);
  }

  /** Runs a command on the gateway. A prompt that it yields is in the outbox when this reports. */
  public void run(
      String chatId, SlashCommand.Line line, Consumer<CallResult<SlashCommand.Result>> done) {
    ask(
        chatId,
        done,
        chat ->
            chat.errands()
                .<SlashCommand.Result>add(
                    Effect.CHANGES,
                    (controls, report) -> controls.run(line, report),
                    outcome -> ran(chat, outcome, done)));
  }

  /** Gives words to the running turn without stopping it. The result is false if that is over. */
  public void steer(String chatId, String text, Consumer<CallResult<Boolean>> done) {
    ask(
        chatId,
        done,
        chat -> {
          Optional<Turn> turn = chat.liveTurn();
          Outbox.objection(text)
              .ifPresentOrElse(
                  objection -> refuse(done, objection),
                  () -> chat.errands().add(Effect.NONE, steering(chat, turn, text), done));
        });
  }

  /** The words are for the turn that the user saw, and must not reach a later one. */
  private static BiConsumer<Controls, Consumer<CallResult<Boolean>>> steering(
      Chat chat, Optional<Turn> turn, String text) {
    return (controls, report) -> {
      if (turn.isEmpty() || !turn.equals(chat.liveTurn())) {
        report.accept(new CallResult.Ok<>(false));
        return;
      }
      controls.steer(
          text,
          outcome -> {
            if (outcome.equals(new CallResult.Ok<>(true))) {
              chat.steering().given(text, turn.get(), controls.keepsLateSteering());
            }
            report.accept(outcome);
          });
    };
  }

  private static void ran(
      Chat chat,
      CallResult<SlashCommand.Result> outcome,
      Consumer<CallResult<SlashCommand.Result>> done) {
    // A command may have rewound or compressed the history.
    chat.mirror().refresh();
    if (outcome instanceof CallResult.Ok(SlashCommand.Result result)
        && !result.prompt().isBlank()) {
      chat.enqueue(
          chat.message(result.prompt()),
          commit ->
              done.accept(
                  commit instanceof Commit.Failed(String reason)
                      ? new CallResult.Ok<>(
                          new SlashCommand.Result(
                              "The command ran, but its prompt was not sent. " + reason,
                              "",
                              result.prompt()))
                      : outcome));
    } else {
      done.accept(outcome);
    }
  }

  private <T> void fetch(
      String chatId,
      BiConsumer<Controls, Consumer<CallResult<T>>> call,
      Consumer<CallResult<T>> done) {
    ask(chatId, done, chat -> chat.errands().add(Effect.NONE, call, done));
  }

  private <T> void ask(String chatId, Consumer<CallResult<T>> done, Consumer<Chat> action) {
    in(chatId, action.andThen(Chat::changed), () -> refuse(done, NO_CHAT));
  }

  private void in(String chatId, Consumer<Chat> action, Runnable missing) {
    services.loop().execute(() -> list.find(chatId).ifPresentOrElse(action, missing));
  }

  private static <T> void refuse(Consumer<CallResult<T>> done, String reason) {
    done.accept(new CallResult.Rejected<>(0, reason));
  }
}
