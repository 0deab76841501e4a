package wakeline.chat;

import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import wakeline.chat.PendingActions.Effect;
import wakeline.chat.model.Attachment;
import wakeline.chat.model.LanguageModel;
import wakeline.chat.model.SlashCommand;
import wakeline.chat.outbox.Outbox;
import wakeline.chat.port.ChatCommands;
import wakeline.chat.port.ChatContext;
import wakeline.chat.sync.Turn;
import wakeline.chat.view.ComposerState;
import wakeline.link.CallResult;
import wakeline.loop.Published;
import wakeline.store.StoreResult;

/**
 * What the window does to a chat besides sending in it. Any thread may call; the work and the
 * callbacks happen on the loop. Whatever needs the gateway is tried once, and never queued.
 */
public final class ChatActions {
  private static final String NO_CHAT = "This chat no longer exists.";

  private final ChatContext context;
  private final ChatList list;

  ChatActions(ChatContext context, ChatList list) {
    this.context = context;
    this.list = list;
  }

  public Published<ComposerState> composerState() {
    return list.composerState();
  }

  /** Puts a file beside the chat's draft, on disk. */
  public void attach(
      String chatId, String name, byte[] content, Consumer<StoreResult<Attachment>> done) {
    withChat(
        chatId,
        chat -> chat.attachments().add(name, content, done),
        () -> done.accept(new StoreResult.Failed<>(NO_CHAT)));
  }

  public void detach(String chatId, Attachment file, Consumer<StoreResult<Attachment>> done) {
    withChat(chatId, chat -> chat.attachments().remove(file, done), () -> {});
  }

  public void rename(String chatId, String title, Consumer<CallResult<String>> done) {
    withChatOrReject(
        chatId,
        done,
        chat -> {
          if (!chat.record().established()) {
            fail(done, "A chat can be named once it has a message.");
            return;
          }
          chat.actions()
              .<String>add(
                  Effect.NONE,
                  (commands, report) -> commands.rename(title.strip(), report),
                  result -> {
                    if (result instanceof CallResult.Ok(String saved)) {
                      list.renamed(chat, saved);
                    }
                    done.accept(result);
                  });
        });
  }

  /**
   * Deletes a chat on the gateway, and then here.
   *
   * @param unsent how many of its messages the user has agreed to lose
   */
  public void delete(String chatId, int unsent, Consumer<CallResult<Boolean>> done) {
    withChatOrReject(
        chatId, done, chat -> new ChatDeletion(context, list, chat, done).start(unsent));
  }

  public void models(String chatId, Consumer<CallResult<List<LanguageModel>>> done) {
    fetch(chatId, ChatCommands::models, done);
  }

  /** Changes the model of this chat alone. */
  public void useModel(
      String chatId,
      LanguageModel model,
      String consent,
      Consumer<CallResult<LanguageModel.Change>> done) {
    withChatOrReject(
        chatId,
        done,
        chat -> {
          if (!model.isWellFormed()) {
            fail(done, "“" + model.id() + "” is not a model's name.");
          } else if (chat.sync().isRunning()) {
            fail(done, "The model can be changed once this turn is over.");
          } else {
            chat.modelChoice().choose(model, consent, done);
          }
        });
  }

  public void commands(String chatId, Consumer<CallResult<List<SlashCommand>>> done) {
    fetch(chatId, ChatCommands::commands, done);
  }

  /** Runs a command on the gateway. A prompt that it yields is in the outbox when this reports. */
  public void runCommand(
      String chatId, SlashCommand.Line line, Consumer<CallResult<SlashCommand.Result>> done) {
    withChatOrReject(
        chatId,
        done,
        chat ->
            chat.actions()
                .<SlashCommand.Result>add(
                    Effect.CHANGES,
                    (commands, report) -> commands.run(line, report),
                    result -> commandFinished(chat, result, done)));
  }

  /** Gives words to the running turn without stopping it. The result is false if that is over. */
  public void steer(String chatId, String text, Consumer<CallResult<Boolean>> done) {
    withChatOrReject(
        chatId,
        done,
        chat -> {
          Optional<Turn> turn = chat.liveTurn();
          Outbox.validate(text)
              .ifPresentOrElse(
                  error -> fail(done, error),
                  () -> chat.actions().add(Effect.NONE, steering(chat, turn, text), done));
        });
  }

  /** The words are for the turn that the user saw, and must not reach a later one. */
  private static BiConsumer<ChatCommands, Consumer<CallResult<Boolean>>> steering(
      Chat chat, Optional<Turn> turn, String text) {
    return (commands, report) -> {
      if (turn.isEmpty() || !turn.equals(chat.liveTurn())) {
        report.accept(new CallResult.Ok<>(false));
        return;
      }
      commands.steer(
          text,
          result -> {
            if (result.equals(new CallResult.Ok<>(true))) {
              chat.steering().add(text, turn.get(), commands.keepsLateSteering());
            }
            report.accept(result);
          });
    };
  }

  private static void commandFinished(
      Chat chat,
      CallResult<SlashCommand.Result> result,
      Consumer<CallResult<SlashCommand.Result>> done) {
    // A command may have rewound or compressed the history.
    chat.sync().refresh();
    if (result instanceof CallResult.Ok(SlashCommand.Result commandResult)
        && !commandResult.prompt().isBlank()) {
      chat.enqueue(
          chat.message(commandResult.prompt()),
          stored ->
              done.accept(
                  stored instanceof StoreResult.Failed(String reason)
                      ? new CallResult.Ok<>(
                          new SlashCommand.Result(
                              "The command ran, but its prompt was not sent. " + reason,
                              "",
                              commandResult.prompt()))
                      : result));
    } else {
      done.accept(result);
    }
  }

  private <T> void fetch(
      String chatId,
      BiConsumer<ChatCommands, Consumer<CallResult<T>>> call,
      Consumer<CallResult<T>> done) {
    withChatOrReject(chatId, done, chat -> chat.actions().add(Effect.NONE, call, done));
  }

  private <T> void withChatOrReject(
      String chatId, Consumer<CallResult<T>> done, Consumer<Chat> action) {
    withChat(chatId, action.andThen(Chat::changed), () -> fail(done, NO_CHAT));
  }

  private void withChat(String chatId, Consumer<Chat> action, Runnable missing) {
    context.loop().execute(() -> list.find(chatId).ifPresentOrElse(action, missing));
  }

  private static <T> void fail(Consumer<CallResult<T>> done, String reason) {
    done.accept(new CallResult.Failed<>(reason));
  }
}
