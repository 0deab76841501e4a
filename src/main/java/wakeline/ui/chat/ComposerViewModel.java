package wakeline.ui.chat;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;
import wakeline.chat.ChatService;
import wakeline.chat.model.Attachment;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.view.ChatView;
import wakeline.link.CallResult;
import wakeline.store.StoreResult;
import wakeline.ui.kit.Notice;

/**
 * The message box, and what can be done to an unsent message. Text leaves the box only once it is
 * on disk; whatever goes wrong, it stays there with the reason.
 */
final class ComposerViewModel {
  /** When an edit ends, the draft comes back into the box. A doubled Enter must not send it. */
  private static final Duration DOUBLE_PRESS_INTERVAL = Duration.ofMillis(700);

  /**
   * An outbox message in the box, with its text as edited so far and the draft that it displaced.
   */
  private record Edit(OutboxMessage message, String text, String draft) {
    /** Saved as the chat's draft meanwhile, so that a crash loses neither. */
    String safetyCopy() {
      return text.equals(message.text()) ? draft : (draft + "\n\n" + text).strip();
    }
  }

  /** Text that Enter has closed, and that stays in the box until the disk has it. */
  private record Submission(String chatId, String text, List<Attachment> files) {}

  private final ChatService chats;
  private final ObservableValue<ChatView> chat;
  private final Executor fxThread;
  private final InstantSource clock;
  private final StringProperty text = new SimpleStringProperty("");
  private final ObjectProperty<@Nullable Notice> notice = new SimpleObjectProperty<>();
  private final ObjectProperty<@Nullable OutboxMessage> editing = new SimpleObjectProperty<>();
  private final Map<String, Edit> edits = new HashMap<>();
  private final Queue<Submission> submissions = new ArrayDeque<>();
  private final Queue<Consumer<String>> awaitingChat = new ArrayDeque<>();
  private String chatId = "";

  /** How many openings of a chat are under way. Meanwhile the box belongs to no chat. */
  private int pendingOpens;

  private boolean savingEdit;
  private Instant editEndedAt = Instant.EPOCH;

  ComposerViewModel(
      ChatService chats, ObservableValue<ChatView> chat, Executor fxThread, InstantSource clock) {
    this.chats = chats;
    this.chat = chat;
    this.fxThread = fxThread;
    this.clock = clock;
    text.subscribe((_, typed) -> saveDraft(typed));
    chat.subscribe(
        view -> {
          if (pendingOpens == 0 && !view.id().equals(chatId)) {
            show(view, "");
          }
        });
  }

  void open(String id) {
    chats.open(id, isShown(id) ? () -> {} : beginChatSwitch());
  }

  void openNew() {
    Runnable opened = beginChatSwitch();
    chats.openNew(_ -> opened.run());
  }

  /** Keys can outrun the view. What they type after asking for a chat is meant for that chat. */
  private Runnable beginChatSwitch() {
    if (pendingOpens++ == 0) {
      text.set("");
    }
    return () ->
        fxThread.execute(
            () -> {
              if (--pendingOpens == 0) {
                show(chat.getValue(), text.get());
                while (!awaitingChat.isEmpty()) {
                  awaitingChat.remove().accept(chatId);
                }
              }
            });
  }

  private void show(ChatView view, String typedAhead) {
    chatId = view.id();
    notice.set(null);
    Edit edit = edits.get(chatId);
    editing.set(edit == null ? null : edit.message());
    text.set((edit == null ? view.draft() : edit.text()) + typedAhead);
    saveDraft(text.get());
  }

  /** Names the chat that the user last asked for, as soon as it is open. */
  void whenChatOpen(Consumer<String> action) {
    if (pendingOpens == 0) {
      action.accept(chatId);
    } else {
      awaitingChat.add(action);
    }
  }

  /** Whether the box holds this chat's text. */
  boolean isShown(String id) {
    return pendingOpens == 0 && id.equals(chatId);
  }

  /** Whether all of the box's text is the open chat's, with none of it on its way to the outbox. */
  boolean isSettled() {
    return pendingOpens == 0 && submissions.stream().noneMatch(it -> it.chatId.equals(chatId));
  }

  StringProperty text() {
    return text;
  }

  ObservableValue<@Nullable Notice> notice() {
    return notice;
  }

  ObservableValue<@Nullable OutboxMessage> editing() {
    return editing;
  }

  ObservableValue<String> chatId() {
    return chat.map(ChatView::id);
  }

  /** Shows a notice until the next send or chat; null clears it. */
  void showNotice(@Nullable Notice next) {
    notice.set(next);
  }

  /** Takes a command or steering from the front of a chat's draft, so that it cannot go twice. */
  void removeFromDraft(String fromChat, String prefix) {
    if (!removeFromLocalDraft(fromChat, prefix)) {
      chats.trimDraft(fromChat, prefix);
    }
  }

  /** Returns false if the draft is only in the core's hands. */
  private boolean removeFromLocalDraft(String fromChat, String prefix) {
    Edit edit = edits.get(fromChat);
    if (edit != null) {
      edits.put(
          fromChat, new Edit(edit.message(), edit.text(), withoutPrefix(edit.draft(), prefix)));
    } else if (isShown(fromChat)) {
      text.set(withoutPrefix(text.get(), prefix));
    }
    return edit != null || isShown(fromChat);
  }

  /** The box's text, less what Enter has closed already. */
  String unsubmittedText() {
    var submitted = new StringBuilder();
    submissions.stream()
        .filter(it -> it.chatId.equals(chatId))
        .forEach(it -> submitted.append(it.text));
    return withoutPrefix(text.get(), submitted.toString());
  }

  void send(List<Attachment> attachments) {
    if (savingEdit
        || pendingOpens > 0
        || Duration.between(editEndedAt, clock.instant()).abs().compareTo(DOUBLE_PRESS_INTERVAL)
            < 0) {
      return;
    }
    Edit edit = edits.get(chatId);
    if (edit != null) {
      saveEdit(edit);
      return;
    }
    String newText = unsubmittedText();
    List<Attachment> files =
        attachments.stream()
            .filter(file -> submissions.stream().noneMatch(it -> it.files.contains(file)))
            .toList();
    if (!newText.isBlank() || !files.isEmpty()) {
      notice.set(null);
      submissions.add(new Submission(chatId, newText, files));
      if (submissions.size() == 1) {
        enqueueNext();
      }
    }
  }

  void edit(OutboxMessage message) {
    if (pendingOpens > 0) {
      return;
    }
    cancelEdit();
    chats.hold(chatId, message.id());
    edits.put(chatId, new Edit(message, message.text(), text.get()));
    editing.set(message);
    text.set(message.text());
  }

  /** Puts the message back as it was, and the draft back in the box. */
  void cancelEdit() {
    Edit edit = edits.get(chatId);
    if (edit != null) {
      endEdit(chatId, edit.message());
      if (edit.message().state() == OutboxMessage.State.WAITING) {
        chats.cancelHold(chatId, edit.message().id());
      }
    }
  }

  void sendAsIs(OutboxMessage message) {
    endEdit(chatId, message);
    chats.release(chatId, message.id(), message.text(), this::reportFailure);
  }

  void discard(OutboxMessage message) {
    endEdit(chatId, message);
    chats.withdraw(chatId, message.id(), this::reportFailure);
  }

  void stop() {
    notice.set(null);
    whenChatOpen(
        id ->
            chats.stop(
                id,
                result -> {
                  if (!(result instanceof CallResult.Ok)) {
                    fxThread.execute(
                        () -> notice.set(FailureNotices.of(result, "turn", "stopped")));
                  }
                }));
  }

  /** One at a time, so that a refusal leaves that text and all after it in the box. */
  private void enqueueNext() {
    Submission next = submissions.peek();
    if (next != null) {
      chats.send(
          next.chatId, next.text, next.files, commit -> fxThread.execute(() -> onEnqueued(commit)));
    }
  }

  private void onEnqueued(StoreResult<OutboxMessage> commit) {
    Submission sent = submissions.remove();
    if (commit instanceof StoreResult.Failed(String reason)) {
      submissions.clear();
      showNotSent(reason);
    } else {
      removeFromLocalDraft(sent.chatId, sent.text);
    }
    enqueueNext();
  }

  private static String withoutPrefix(String whole, String prefix) {
    return whole.startsWith(prefix) ? whole.substring(prefix.length()) : whole;
  }

  private void saveEdit(Edit edit) {
    String editedIn = chatId;
    savingEdit = true;
    notice.set(null);
    chats.release(
        editedIn,
        edit.message().id(),
        edit.text(),
        commit ->
            fxThread.execute(
                () -> {
                  savingEdit = false;
                  if (commit instanceof StoreResult.Failed(String reason)) {
                    showNotSent(reason);
                  } else {
                    endEdit(editedIn, edit.message());
                    editEndedAt = edit.draft().isBlank() ? Instant.EPOCH : clock.instant();
                  }
                }));
  }

  private void endEdit(String editedIn, OutboxMessage message) {
    Edit edit = edits.get(editedIn);
    if (edit != null && edit.message().id().equals(message.id())) {
      edits.remove(editedIn);
      chats.setDraft(editedIn, edit.draft());
      if (isShown(editedIn)) {
        editing.set(null);
        text.set(edit.draft());
      }
    }
  }

  private void saveDraft(String typed) {
    if (pendingOpens > 0) {
      return;
    }
    Edit edit =
        edits.computeIfPresent(chatId, (_, it) -> new Edit(it.message(), typed, it.draft()));
    chats.setDraft(chatId, edit == null ? typed : edit.safetyCopy());
  }

  private void showNotSent(String reason) {
    notice.set(Notice.bad("Not sent. " + reason));
  }

  private void reportFailure(StoreResult<OutboxMessage> commit) {
    if (commit instanceof StoreResult.Failed(String reason)) {
      fxThread.execute(() -> notice.set(Notice.warn(reason)));
    }
  }
}
