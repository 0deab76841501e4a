package wakeline.ui.chat.rewind;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.feather.Feather;
import wakeline.chat.RewindActions;
import wakeline.chat.RewindActions.Change;
import wakeline.chat.model.Entry;
import wakeline.chat.model.History;
import wakeline.chat.model.HistoryRow;
import wakeline.chat.model.RewindTarget;
import wakeline.chat.view.ChatView;
import wakeline.link.CallResult;
import wakeline.ui.chat.composer.ComposerViewModel;
import wakeline.ui.chat.composer.EditedMessage;
import wakeline.ui.chat.composer.ObservedChat;
import wakeline.ui.chat.transcript.MessageAction;
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.Texts;

/**
 * Offers the changes to the open chat's history. Whatever would drop more than the last reply asks
 * first.
 */
public final class RewindViewModel {
  /** One answer to a question. The first one does what was asked for. */
  record Option(String name, boolean destructive, Runnable action) {}

  record Question(String title, String consequence, List<Option> options) {}

  private static final Notice OUT_OF_REACH =
      Notice.warn(
          "Hermes cannot go back that far. The message is not loaded here, or the chat has been compressed since.");

  private final ObservedChat chat;
  private final ComposerViewModel composer;
  private final RewindActions actions;
  private final ObjectProperty<@Nullable Question> question = new SimpleObjectProperty<>();

  /**
   * The chats whose last request has not yet started or failed. A second Enter must not repeat it.
   */
  private final Set<String> requesting = new HashSet<>();

  public RewindViewModel(ObservedChat chat, ComposerViewModel composer) {
    this.chat = chat;
    this.composer = composer;
    this.actions = chat.service().rewindActions();
    chat.id().subscribe((_, _) -> dismiss());
    composer.editing().subscribe((_, _) -> dismiss());
    composer.text().subscribe((_, _) -> dismiss());
  }

  ObservableValue<@Nullable Question> question() {
    return question;
  }

  void dismiss() {
    question.set(null);
  }

  /** Returns what can be done with the row at a position of the open chat. */
  public List<MessageAction> actionsAt(int position) {
    ChatView view = chat.current();
    int index = position - view.earlier();
    if (!chat.composerState().getValue().canRewind()
        || view.running() != null
        || index < 0
        || index >= view.rows().size()) {
      return List.of();
    }
    List<HistoryRow> rows = view.rows();
    Optional<RewindTarget> turn = RewindTarget.turnOf(rows, index);
    List<MessageAction> offered = new ArrayList<>();
    turn.ifPresent(
        target ->
            offered.add(
                rows.get(index).id() == target.promptId()
                    ? new MessageAction("Edit and rerun", Feather.EDIT_2, () -> edit(target))
                    : new MessageAction(
                        "Regenerate",
                        Feather.REFRESH_CW,
                        () -> rerun(target, target.text(), "regenerated"))));
    int next = RewindTarget.nextPrompt(rows, index);
    Optional<RewindTarget> later = next < 0 ? Optional.empty() : RewindTarget.turnOf(rows, next);
    if (next < 0 || (turn.isPresent() && later.isPresent())) {
      var change = new Change(History.lastId(rows), later, Optional.empty());
      offered.add(new MessageAction("Branch from here", Feather.GIT_BRANCH, () -> branch(change)));
    }
    return offered;
  }

  public void editLast() {
    withTarget(1, this::edit);
  }

  public void regenerateLast() {
    withTarget(1, target -> rerun(target, target.text(), "regenerated"));
  }

  public void branchWhole() {
    if (isOffered()) {
      branch(new Change(History.lastId(chat.current().rows()), Optional.empty(), Optional.empty()));
    }
  }

  /**
   * Asks whether to remove the user's last prompts, as many as this, with all that followed them.
   */
  public void undo(int prompts) {
    withTarget(
        prompts,
        target ->
            question.set(
                new Question(
                    target.turns() == 1
                        ? "Undo the last turn?"
                        : "Undo the last " + target.turns() + " turns?",
                    "Your message "
                        + Texts.quoted(target.prompt().typed())
                        + " and all that follows it leave the chat, and the message comes back into the box. What Hermes did meanwhile, such as changing files, stays done.",
                    List.of(
                        new Option("Undo", true, () -> undo(target)),
                        new Option("Branch instead", false, () -> branch(Change.undo(target)))))));
  }

  /** Asks whether to compress. The focus tells the model what to keep, and may be empty. */
  public void compress(String focus) {
    String chatId = chat.current().id();
    long lastRowId = History.lastId(chat.current().rows());
    Runnable compress =
        () -> {
          composer.showNotice(Notice.info("Hermes is summarizing the chat…"));
          actions.compress(
              chatId,
              lastRowId,
              focus,
              chat.bridge()
                  .onFxThread(
                      result -> {
                        if (result instanceof CallResult.Ok(String report)) {
                          composer.showNotice(
                              Notice.info(
                                  report.isBlank() ? "Hermes has finished compressing." : report));
                        }
                        composer.showFailure(result, "chat", "compressed");
                      }));
        };
    question.set(
        new Question(
            "Compress this chat?",
            "Hermes keeps only a summary of the earlier messages, which frees room for more. You can still read them here, but no longer edit or undo them.",
            List.of(new Option("Compress", false, compress))));
  }

  private void withTarget(int prompts, Consumer<RewindTarget> action) {
    if (isOffered()) {
      List<HistoryRow> rows = chat.current().rows();
      boolean isWhole =
          rows.stream()
              .noneMatch(
                  row -> row.isGap() || row.entry() instanceof Entry.Compaction || !row.hasId());
      RewindTarget.fromEnd(rows, prompts)
          .ifPresentOrElse(
              action,
              () ->
                  composer.showNotice(
                      isWhole
                          ? Notice.warn(
                              prompts == 1
                                  ? "This chat has no message of yours yet."
                                  : "This chat has fewer than " + prompts + " messages of yours.")
                          : OUT_OF_REACH));
    }
  }

  private boolean isOffered() {
    if (!chat.composerState().getValue().canRewind()) {
      composer.showNotice(
          Notice.warn("This version of Hermes cannot do that in a chat of another profile."));
    } else if (chat.current().running() != null) {
      composer.showNotice(Notice.warn("A turn is running. Wait for it, or stop it first."));
    }
    return chat.composerState().getValue().canRewind() && chat.current().running() == null;
  }

  /** The chat may move on during the edit, so the turns are counted again at its end. */
  private void edit(RewindTarget target) {
    composer.edit(
        new EditedMessage.Sent(
            editId(target),
            target.text(),
            text ->
                target
                    .in(chat.current().rows())
                    .ifPresentOrElse(
                        now -> rerun(now, text, "rerun"),
                        () ->
                            composer.showNotice(
                                Notice.warn(
                                    "That message is no longer in the chat. Copy your text before you cancel.")))));
  }

  private void rerun(RewindTarget target, String text, String participle) {
    Change change = Change.rerun(target, text);
    Runnable inPlace = () -> request(change, actions::apply, "message", participle, () -> {});
    if (target.turns() == 1 && !target.steered()) {
      inPlace.run();
      return;
    }
    String later =
        target.turns() == 1
            ? "what you added during the turn"
            : Texts.count(target.turns() - 1L, "later turn");
    question.set(
        new Question(
            "Drop " + later + "?",
            "Running this message again removes all that follows it from the chat. A branch is a new chat, and leaves this one as it is.",
            List.of(
                new Option("Drop and rerun", true, inPlace),
                new Option("Rerun in a branch", false, () -> branch(change)))));
  }

  private void undo(RewindTarget target) {
    String chatId = chat.current().id();
    request(
        Change.undo(target),
        actions::apply,
        "turn",
        "undone",
        () -> {
          composer.prependToDraft(chatId, target.prompt().typed());
          if (!target.prompt().handles().isEmpty()) {
            composer.showNotice(
                Notice.info("The message had attachments. Attach them again if it needs them."));
          }
        });
  }

  private void branch(Change change) {
    request(change, actions::applyInBranch, "branch", "made", () -> {});
    composer.showNotice(Notice.info("The gateway is making the branch…"));
  }

  private interface Call {
    void make(
        String chatId,
        Change change,
        Consumer<String> onStarted,
        Consumer<CallResult<Boolean>> done);
  }

  private void request(
      Change change, Call call, String subject, String participle, Runnable onDone) {
    String chatId = chat.current().id();
    if (!requesting.add(chatId)) {
      return;
    }
    composer.showNotice(null);
    var inBranch = new AtomicBoolean();
    Consumer<String> onStarted =
        changedId -> {
          inBranch.set(!changedId.equals(chatId));
          requesting.remove(chatId);
          if (change.text().isPresent()) {
            change.target().ifPresent(target -> composer.finishEdit(chatId, editId(target)));
          }
          if (inBranch.get() && chat.current().id().equals(chatId)) {
            composer.open(changedId);
          }
        };
    call.make(
        chatId,
        change,
        chat.bridge().onFxThread(onStarted),
        chat.bridge()
            .onFxThread(
                result -> {
                  requesting.remove(chatId);
                  if (result instanceof CallResult.Ok) {
                    onDone.run();
                  } else if (inBranch.get()) {
                    composer.showNotice(
                        Notice.warn(
                            "The branch was made, but still has the later turns. "
                                + result.problem()));
                  } else {
                    composer.showFailure(result, subject, participle);
                  }
                }));
  }

  private static String editId(RewindTarget target) {
    return "row " + target.promptId();
  }
}
