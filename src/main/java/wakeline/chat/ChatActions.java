package wakeline.chat;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import wakeline.chat.PendingCommands.Call;
import wakeline.chat.model.Attachment;
import wakeline.chat.model.BackgroundTask;
import wakeline.chat.model.ChatSettings;
import wakeline.chat.model.LanguageModel;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.SlashCommand;
import wakeline.chat.model.SlashCommand.Result;
import wakeline.chat.port.ChatCommands;
import wakeline.chat.port.ChatContext;
import wakeline.chat.sync.Turn;
import wakeline.chat.view.ComposerState;
import wakeline.link.CallResult;
import wakeline.loop.Published;
import wakeline.store.StoreResult;

/**
 * What the window does to a chat besides sending in it. Any thread may call; the work and the
 * callbacks happen on the loop. A call to the gateway is tried once and never kept for later.
 */
public final class ChatActions {
  static final String NO_CHAT = "This chat no longer exists.";

  private final ChatContext context;
  private final ChatList list;

  ChatActions(ChatContext context, ChatList list) {
    this.context = context;
    this.list = list;
  }

  public Published<ComposerState> composerState() {
    return list.composerState();
  }

  /** Saves a file with the chat's draft. */
  public void attach(
      String chatId, String name, byte[] content, Consumer<StoreResult<Attachment>> done) {
    withChat(
        chatId,
        chat -> chat.attachments().add(name, content, result -> chat.reply(done, result)),
        () -> done.accept(new StoreResult.Failed<>(NO_CHAT)));
  }

  public void detach(String chatId, Attachment file, Consumer<StoreResult<Attachment>> done) {
    withChat(
        chatId,
        chat -> chat.attachments().remove(file, result -> chat.reply(done, result)),
        () -> {});
  }

  public void rename(String chatId, String title, Consumer<CallResult<String>> done) {
    withChatOrFail(chatId, done, chat -> rename(chat, title.strip(), done));
  }

  private void rename(Chat chat, String title, Consumer<CallResult<String>> done) {
    if (!chat.record().established()) {
      fail(done, "A chat can be named once it has a message.");
      return;
    }
    Consumer<CallResult<String>> onResult =
        result -> {
          if (result instanceof CallResult.Ok(String saved)) {
            list.renamed(chat, saved);
          }
          done.accept(result);
        };
    chat.pendingCommands().add((commands, report) -> commands.rename(title, report), onResult);
  }

  /**
   * Deletes a chat on the gateway, and then on this computer.
   *
   * @param unsent how many of its messages the user has agreed to lose
   */
  public void delete(String chatId, int unsent, Consumer<CallResult<Boolean>> done) {
    context
        .loop()
        .execute(
            () ->
                list.findOrAddListed(chatId)
                    .ifPresentOrElse(
                        chat -> new ChatDeletion(context, list, chat, done).start(unsent),
                        () -> fail(done, NO_CHAT)));
  }

  public void models(String chatId, Consumer<CallResult<List<LanguageModel>>> done) {
    withChatOrFail(chatId, done, chat -> chat.pendingCommands().add(ChatCommands::models, done));
  }

  /** Changes the model of this chat alone. */
  public void useModel(
      String chatId,
      LanguageModel model,
      String consent,
      Consumer<CallResult<LanguageModel.Change>> done) {
    withChatOrFail(
        chatId,
        done,
        chat -> {
          if (!model.isWellFormed()) {
            fail(done, "“" + model.id() + "” is not a model's name.");
          } else if (chat.sync().isRunning()) {
            fail(done, "The model can be changed once this turn is over.");
          } else {
            chat.choices()
                .choose(
                    SettingChoices.Setting.MODEL,
                    model.id(),
                    (commands, report) -> commands.useModel(model, consent, report),
                    LanguageModel.Changed.class::isInstance,
                    done);
          }
        });
  }

  /** Changes the reasoning effort of this chat alone, to one of {@link ChatSettings#EFFORTS}. */
  public void useEffort(String chatId, String effort, Consumer<CallResult<Boolean>> done) {
    withChatOrFail(
        chatId,
        done,
        chat -> {
          if (ChatSettings.EFFORTS.contains(effort)) {
            chat.choices()
                .choose(
                    SettingChoices.Setting.EFFORT,
                    "that reasoning effort",
                    (commands, report) -> commands.useEffort(effort, report),
                    _ -> true,
                    done);
          } else {
            fail(done, "“" + effort + "” is not a reasoning effort.");
          }
        });
  }

  /** Changes the working folder of this chat alone. */
  public void useFolder(String chatId, String folder, Consumer<CallResult<Boolean>> done) {
    withChatOrFail(
        chatId,
        done,
        chat -> {
          if (chat.sync().isRunning()) {
            fail(done, "The folder can be changed once this turn is over.");
          } else {
            chat.choices()
                .choose(
                    SettingChoices.Setting.FOLDER,
                    "the folder " + folder,
                    (commands, report) -> commands.useFolder(folder, report),
                    _ -> true,
                    done);
          }
        });
  }

  /** Stops a subagent or a process. The result is false if it had ended already. */
  public void stopTask(String chatId, BackgroundTask task, Consumer<CallResult<Boolean>> done) {
    withChatOrFail(
        chatId,
        done,
        chat ->
            chat.pendingCommands()
                .add(
                    (commands, report) -> commands.stopTask(task, report),
                    done.andThen(_ -> chat.tasks().refresh())));
  }

  /** Reads the bytes of a file that is attached to a draft or to an unsent message. */
  public void readAttachment(Attachment file, Consumer<StoreResult<byte[]>> done) {
    context.loop().execute(() -> context.store().loadContent(file, done));
  }

  public void commands(String chatId, Consumer<CallResult<List<SlashCommand>>> done) {
    withChatOrFail(chatId, done, chat -> chat.pendingCommands().add(ChatCommands::commands, done));
  }

  /** Runs a command on the gateway. A prompt that it yields is in the outbox when this reports. */
  public void runCommand(String chatId, SlashCommand.Line line, Consumer<CallResult<Result>> done) {
    Call<Result> call = (commands, report) -> commands.run(line, report);
    withChatOrFail(
        chatId,
        done,
        chat -> chat.pendingCommands().addBlocking(call, it -> commandEnded(chat, it, done)));
  }

  private static void commandEnded(
      Chat chat, CallResult<Result> result, Consumer<CallResult<Result>> done) {
    // A command may have compressed the history.
    chat.sync().refresh();
    if (result instanceof CallResult.Ok(Result(String _, String prompt, String _))
        && !prompt.isBlank()) {
      chat.send(
          chat.newMessage(prompt),
          "",
          stored ->
              done.accept(
                  stored instanceof StoreResult.Failed(String reason)
                      ? notSent(prompt, reason)
                      : result));
    } else {
      done.accept(result);
    }
  }

  private static CallResult<Result> notSent(String prompt, String reason) {
    String output = "The command ran, but its prompt was not sent. " + reason;
    return new CallResult.Ok<>(new Result(output, "", prompt));
  }

  /**
   * Gives text to the running turn without stopping it. The result is false if the turn is over.
   */
  public void steer(String chatId, String text, Consumer<CallResult<Boolean>> done) {
    if (OutboxMessage.validate(text) instanceof StoreResult.Failed(String reason)) {
      context.loop().execute(() -> fail(done, reason));
    } else {
      withChatOrFail(chatId, done, chat -> chat.pendingCommands().add(steerCall(chat, text), done));
    }
  }

  /** The text is meant for the turn that the user sees, and must not reach a later one. */
  private static Call<Boolean> steerCall(Chat chat, String text) {
    Optional<Turn> turn = chat.liveTurn();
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

  private <T> void withChatOrFail(
      String chatId, Consumer<CallResult<T>> done, Consumer<Chat> action) {
    withChat(chatId, action, () -> fail(done, NO_CHAT));
  }

  private void withChat(String chatId, Consumer<Chat> action, Runnable ifMissing) {
    context.loop().execute(() -> list.find(chatId).ifPresentOrElse(action, ifMissing));
  }

  private static <T> void fail(Consumer<CallResult<T>> done, String reason) {
    done.accept(new CallResult.Failed<>(reason));
  }
}
