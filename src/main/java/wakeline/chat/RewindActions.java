package wakeline.chat;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import wakeline.chat.model.Attachment;
import wakeline.chat.model.ChatSettings;
import wakeline.chat.model.History;
import wakeline.chat.model.HistoryRow;
import wakeline.chat.model.LanguageModel;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.RewindTarget;
import wakeline.chat.model.SlashCommand;
import wakeline.chat.port.ChatContext;
import wakeline.chat.port.HistoryEditor;
import wakeline.link.CallResult;
import wakeline.store.StoreResult;

/**
 * Undoes, reruns, branches and compresses. Each needs the link at its start, acts at most once, and
 * is refused if the chat no longer ends with the row that the user saw. Any thread may call; the
 * callbacks are on the loop.
 */
public final class RewindActions {
  private static final String UNKNOWN_BRANCH =
      "The gateway did not say where the branch is. If it was made, it appears in the list as a whole copy of this chat.";

  /**
   * A change to the end of a chat.
   *
   * @param target the first prompt to go. Only a branch can do without one
   * @param text the message to run in its place, with its attachments
   */
  public record Change(long lastRowId, Optional<RewindTarget> target, Optional<String> text) {
    public static Change undo(RewindTarget target) {
      return new Change(target.lastRowId(), Optional.of(target), Optional.empty());
    }

    public static Change rerun(RewindTarget target, String text) {
      return new Change(target.lastRowId(), Optional.of(target), Optional.of(text));
    }
  }

  private final ChatContext context;
  private final ChatList list;

  RewindActions(ChatContext context, ChatList list) {
    this.context = context;
    this.list = list;
  }

  /**
   * Changes the chat itself. A cut only delays that.
   *
   * @param onStarted receives the chat's id once the text is on disk
   */
  public void apply(
      String chatId,
      Change change,
      Consumer<String> onStarted,
      Consumer<CallResult<Boolean>> done) {
    withIdleChat(
        chatId,
        change.lastRowId(),
        done,
        chat -> start(chat, change, _ -> change.target(), onStarted, done));
  }

  /**
   * Copies the chat, and makes the change in the copy. The copy is asked for once.
   *
   * @param onStarted receives the copy's id once the text is on disk
   */
  public void applyInBranch(
      String chatId,
      Change change,
      Consumer<String> onStarted,
      Consumer<CallResult<Boolean>> done) {
    withIdleChat(
        chatId,
        change.lastRowId(),
        done,
        chat -> {
          List<HistoryRow> rows = chat.cache().history().rows();
          if (change.target().filter(it -> it.followsPromptIn(rows)).isPresent()) {
            done.accept(new CallResult.Failed<>(HistoryEditor.JOINED));
            return;
          }
          branch(
              chat,
              change.lastRowId(),
              done,
              copy ->
                  change
                      .target()
                      .ifPresentOrElse(
                          target -> start(copy, change, target.inCopyOf(rows), onStarted, done),
                          () -> {
                            onStarted.accept(copy.id());
                            done.accept(new CallResult.Ok<>(true));
                          }));
        });
  }

  private void branch(
      Chat chat, long lastRowId, Consumer<CallResult<Boolean>> onFailure, Consumer<Chat> next) {
    this.<String>callIfUnchanged(
        chat,
        lastRowId,
        (_, report) -> chat.remote().historyEditor().branch(report),
        result -> {
          list.watcher().onChatsChanged();
          if (result instanceof CallResult.Ok(String storedId) && !storedId.isEmpty()) {
            copySettings(chat.remote().settings(), list.findOrAddStored(storedId), onFailure, next);
          } else if (result instanceof CallResult.Ok
              || result instanceof CallResult.MayHaveArrived) {
            onFailure.accept(CallResult.Failed.partlyDone(UNKNOWN_BRANCH));
          } else {
            onFailure.accept(result.map(_ -> true));
          }
        });
  }

  /**
   * Hermes gives a branch the default model, whose provider the user may not want to see this chat.
   */
  private static void copySettings(
      ChatSettings settings,
      Chat copy,
      Consumer<CallResult<Boolean>> onFailure,
      Consumer<Chat> next) {
    if (ChatSettings.EFFORTS.contains(settings.effort())) {
      copy.pendingCommands()
          .<Boolean>addBlocking(
              (commands, report) -> commands.useEffort(settings.effort(), report), _ -> {});
    }
    var model = new LanguageModel(settings.model(), settings.provider(), "");
    copy.pendingCommands()
        .<LanguageModel.Change>addBlocking(
            (commands, report) -> {
              ChatSettings given = copy.remote().settings();
              if (!model.isWellFormed()
                  || (given.model().equals(model.id())
                      && (given.provider().isEmpty()
                          || given.provider().equals(model.provider())))) {
                report.accept(new CallResult.Ok<>(new LanguageModel.Changed(model.id(), "")));
              } else {
                commands.useModel(model, "", report);
              }
            },
            result -> {
              if (result instanceof CallResult.Ok(LanguageModel.Changed _)) {
                next.accept(copy);
              } else {
                onFailure.accept(
                    CallResult.Failed.partlyDone(
                        ("The branch is in the list, but it has all the turns and may not have this chat's model. "
                                + result.problem())
                            .strip()));
              }
            });
  }

  /** Has the gateway summarize the chat, and reports what it says. The focus may be empty. */
  public void compress(
      String chatId, long lastRowId, String focus, Consumer<CallResult<String>> done) {
    withIdleChat(
        chatId,
        lastRowId,
        done,
        chat ->
            this.<SlashCommand.Result>callIfUnchanged(
                chat,
                lastRowId,
                (commands, report) ->
                    commands.run(new SlashCommand.Line("compress", focus), report),
                result -> {
                  chat.sync().refresh();
                  done.accept(result.map(SlashCommand.Result::output));
                }));
  }

  private static void start(
      Chat chat,
      Change change,
      Function<List<HistoryRow>, Optional<RewindTarget>> locate,
      Consumer<String> onStarted,
      Consumer<CallResult<Boolean>> done) {
    RewindTarget target = change.target().orElseThrow();
    List<Attachment> files =
        target.prompt().attachments().stream().map(Attachment::withNewId).toList();
    Optional<OutboxMessage> message =
        change
            .text()
            .map(
                text ->
                    chat.newMessage(
                            text.isBlank() && !files.isEmpty() ? Attachment.caption(files) : text)
                        .withAttachments(files));
    boolean isNew = change.text().filter(text -> !text.equals(target.text())).isPresent();
    chat.rewinder()
        .start(
            new Rewinder.Request(locate, message, isNew, done),
            saved -> {
              if (saved instanceof StoreResult.Failed(String reason)) {
                done.accept(new CallResult.Failed<>(reason));
              } else {
                onStarted.accept(chat.id());
              }
            });
  }

  /** Reads the newest rows again before the call. */
  private <T> void callIfUnchanged(
      Chat chat, long lastRowId, PendingCommands.Call<T> call, Consumer<CallResult<T>> done) {
    chat.sync().refresh();
    chat.pendingCommands()
        .addBlocking(
            (commands, report) -> {
              if (chat.sync().isRunning()
                  || History.lastId(chat.cache().history().rows()) != lastRowId) {
                report.accept(new CallResult.Failed<>(HistoryEditor.MOVED_ON));
              } else {
                call.make(commands, report);
              }
            },
            done);
  }

  private <T> void withIdleChat(
      String chatId, long lastRowId, Consumer<CallResult<T>> done, Consumer<Chat> action) {
    context
        .loop()
        .execute(
            () -> {
              Optional<Chat> chat = list.find(chatId);
              String obstacle = chat.map(it -> obstacle(it, lastRowId)).orElse(ChatActions.NO_CHAT);
              if (!obstacle.isEmpty()) {
                done.accept(new CallResult.Failed<>(obstacle));
              } else if (list.isLinked()) {
                action.accept(chat.get());
              } else {
                done.accept(new CallResult.NeverSent<>());
              }
            });
  }

  private static String obstacle(Chat chat, long lastRowId) {
    if (chat.rewinder().isActive() || chat.pendingCommands().blocksMessages()) {
      return "The gateway is still making an earlier change to it.";
    }
    if (chat.sync().isRunning()) {
      return "A turn is running. Wait for it, or stop it first.";
    }
    if (!chat.outbox().state().messages().isEmpty()
        || chat.unsavedMessages() > 0
        || chat.outbox().state().hasWork()) {
      return "It has an unsent message. Send or withdraw that first.";
    }
    return History.lastId(chat.cache().history().rows()) == lastRowId ? "" : HistoryEditor.MOVED_ON;
  }
}
