package wakeline.ui.chat.composer;

import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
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
 * Holds the text of the message box, and edits messages. Text leaves the box only once it is on
 * disk. After any failure it stays there, and a notice gives the reason.
 */
public final class ComposerViewModel {
  /** When an edit ends, the draft comes back into the box. A doubled Enter must not send it. */
  private static final Duration DOUBLE_PRESS_INTERVAL = Duration.ofMillis(700);

  /** A message that is in the box, with its edited text and the draft that it displaced. */
  private record Edit(EditedMessage message, String text, String draft) {
    /** Returns what is saved as the draft during the edit, so that a crash loses neither text. */
    String safetyCopy() {
      return text.equals(message.text()) ? draft : (draft + "\n\n" + text).strip();
    }
  }

  /** Text that the user has sent, and that stays in the box until it is on disk. */
  private record PendingSave(String chatId, String text, List<Attachment> files) {}

  private final ObservedChat chat;
  private final ChatService chats;
  private final InstantSource clock;
  private final StringProperty text = new SimpleStringProperty("");
  private final ObjectProperty<@Nullable Notice> notice = new SimpleObjectProperty<>();
  private final ObjectProperty<@Nullable EditedMessage> editing = new SimpleObjectProperty<>();
  private final Map<String, Edit> edits = new HashMap<>();
  private final Queue<PendingSave> pendingSaves = new ArrayDeque<>();
  private final Queue<Consumer<String>> awaitingChat = new ArrayDeque<>();
  private String chatId = "";

  /** While a chat is being opened, the text of the box belongs to no chat. */
  private int pendingOpens;

  private boolean savingEdit;
  private Instant editEndedAt = Instant.EPOCH;

  public ComposerViewModel(ObservedChat chat, InstantSource clock) {
    this.chat = chat;
    this.chats = chat.service();
    this.clock = clock;
    text.subscribe((_, typed) -> saveDraft(typed));
    chat.view()
        .subscribe(
            view -> {
              if (pendingOpens == 0 && !view.id().equals(chatId)) {
                show(view, "");
              }
            });
  }

  public void open(String id) {
    chats.open(id, isShown(id) ? () -> {} : beginChatSwitch());
  }

  public void openNew() {
    Runnable opened = beginChatSwitch();
    chats.openNew(_ -> opened.run());
  }

  /** Typing can outrun the view, so text typed after this call goes to the chat being opened. */
  private Runnable beginChatSwitch() {
    if (pendingOpens++ == 0) {
      text.set("");
    }
    return () -> chat.bridge().execute(this::endChatSwitch);
  }

  private void endChatSwitch() {
    if (--pendingOpens == 0) {
      show(chat.current(), text.get());
      while (!awaitingChat.isEmpty()) {
        awaitingChat.remove().accept(chatId);
      }
    }
  }

  private void show(ChatView view, String typedAhead) {
    chatId = view.id();
    notice.set(null);
    Edit edit = edits.get(chatId);
    editing.set(edit == null ? null : edit.message());
    text.set((edit == null ? view.draft() : edit.text()) + typedAhead);
    saveDraft(text.get());
  }

  /** Passes the id of the chat that the user last asked for, as soon as that chat is open. */
  public void whenChatOpen(Consumer<String> action) {
    if (pendingOpens == 0) {
      action.accept(chatId);
    } else {
      awaitingChat.add(action);
    }
  }

  /** Returns whether the box holds this chat's text. */
  boolean isShown(String id) {
    return pendingOpens == 0 && id.equals(chatId);
  }

  /** Returns whether the box belongs to the open chat and none of its text is being stored. */
  boolean isSettled() {
    return pendingOpens == 0 && pendingSavesHere().findAny().isEmpty();
  }

  public StringProperty text() {
    return text;
  }

  ObjectProperty<@Nullable Notice> notice() {
    return notice;
  }

  public ObservableValue<@Nullable EditedMessage> editing() {
    return editing;
  }

  /** Shows a notice until the next send or change of chat. Null clears it. */
  public void showNotice(@Nullable Notice next) {
    notice.set(next);
  }

  /** Shows why a call failed, if it did. See {@link FailureNotices#of} for the wording. */
  public void showFailure(CallResult<?> result, String subject, String participle) {
    if (!(result instanceof CallResult.Ok)) {
      notice.set(FailureNotices.of(result, subject, participle));
    }
  }

  /** Removes a command or steering from the front of a draft, so that it cannot be sent twice. */
  void removeFromDraft(String fromChat, String prefix) {
    if (!removeFromLocalDraft(fromChat, prefix)) {
      chats.changeDraft(fromChat, draft -> withoutPrefix(draft, prefix));
    }
  }

  /** Returns false if only the chat service has this draft. */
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

  /** Returns the text of the box without the part that is already being stored. */
  String textNotBeingSaved() {
    return withoutPrefix(text.get(), pendingSavesHere().map(PendingSave::text).collect(joining()));
  }

  private Stream<PendingSave> pendingSavesHere() {
    return pendingSaves.stream().filter(it -> it.chatId.equals(chatId));
  }

  void send(List<Attachment> attachments) {
    Duration sinceEdit = Duration.between(editEndedAt, clock.instant()).abs();
    if (savingEdit || pendingOpens > 0 || sinceEdit.compareTo(DOUBLE_PRESS_INTERVAL) < 0) {
      return;
    }
    Edit edit = edits.get(chatId);
    if (edit != null) {
      notice.set(null);
      switch (edit.message()) {
        case EditedMessage.Unsent _ -> saveEdit(edit);
        case EditedMessage.Sent sent -> sent.rerun().accept(edit.text());
      }
      return;
    }
    String newText = textNotBeingSaved();
    List<Attachment> files =
        attachments.stream()
            .filter(file -> pendingSaves.stream().noneMatch(it -> it.files.contains(file)))
            .toList();
    if (!newText.isBlank() || !files.isEmpty()) {
      notice.set(null);
      pendingSaves.add(new PendingSave(chatId, newText, files));
      if (pendingSaves.size() == 1) {
        enqueueNext();
      }
    }
  }

  public void edit(EditedMessage message) {
    if (pendingOpens > 0) {
      return;
    }
    cancelEdit();
    if (message instanceof EditedMessage.Unsent) {
      chats.hold(chatId, message.id());
    }
    edits.put(chatId, new Edit(message, message.text(), text.get()));
    editing.set(message);
    text.set(message.text());
  }

  /** Puts the message back as it was, and the draft back in the box. */
  void cancelEdit() {
    Edit edit = edits.get(chatId);
    if (edit != null) {
      endEdit(chatId, edit.message().id());
      if (edit.message() instanceof EditedMessage.Unsent(OutboxMessage message)
          && message.state() == OutboxMessage.State.WAITING) {
        chats.cancelHold(chatId, edit.message().id());
      }
    }
  }

  public void sendAsIs(OutboxMessage message) {
    endEdit(chatId, message.id());
    chats.release(chatId, message.id(), message.text(), this::reportFailure);
  }

  public void discard(OutboxMessage message) {
    endEdit(chatId, message.id());
    chats.withdraw(chatId, message.id(), this::reportFailure);
  }

  public void stop() {
    notice.set(null);
    Consumer<CallResult<Boolean>> onStopped =
        chat.bridge().onFxThread(result -> showFailure(result, "turn", "stopped"));
    whenChatOpen(id -> chats.stop(id, onStopped));
  }

  /** Stores one message at a time, so that a failure leaves it and all later text in the box. */
  private void enqueueNext() {
    PendingSave next = pendingSaves.peek();
    if (next != null) {
      chats.send(next.chatId, next.text, next.files, chat.bridge().onFxThread(this::onEnqueued));
    }
  }

  private void onEnqueued(StoreResult<OutboxMessage> result) {
    PendingSave sent = pendingSaves.remove();
    if (result instanceof StoreResult.Failed(String reason)) {
      pendingSaves.clear();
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
    chats.release(
        editedIn,
        edit.message().id(),
        edit.text(),
        chat.bridge().onFxThread(result -> onEditSaved(editedIn, edit, result)));
  }

  private void onEditSaved(String editedIn, Edit edit, StoreResult<OutboxMessage> result) {
    savingEdit = false;
    if (result instanceof StoreResult.Failed(String reason)) {
      showNotSent(reason);
    } else {
      finishEdit(editedIn, edit.message().id());
    }
  }

  /** Ends an edit whose text has been saved, and brings the draft back. */
  public void finishEdit(String editedIn, String messageId) {
    Edit edit = edits.get(editedIn);
    endEdit(editedIn, messageId);
    editEndedAt = edit == null || edit.draft().isBlank() ? Instant.EPOCH : clock.instant();
  }

  /** Puts text in front of a chat's draft. */
  public void prependToDraft(String toChat, String addition) {
    UnaryOperator<String> prepend = draft -> draft.isBlank() ? addition : addition + "\n\n" + draft;
    Edit edit = edits.get(toChat);
    if (edit != null) {
      edits.put(toChat, new Edit(edit.message(), edit.text(), prepend.apply(edit.draft())));
    } else if (isShown(toChat)) {
      text.set(prepend.apply(text.get()));
    } else {
      chats.changeDraft(toChat, prepend);
    }
  }

  private void endEdit(String editedIn, String messageId) {
    Edit edit = edits.get(editedIn);
    if (edit != null && edit.message().id().equals(messageId)) {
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

  private void reportFailure(StoreResult<OutboxMessage> result) {
    if (result instanceof StoreResult.Failed(String reason)) {
      chat.bridge().execute(() -> notice.set(Notice.warn(reason)));
    }
  }
}
