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
import wakeline.chat.ChatView;
import wakeline.chat.Chats;
import wakeline.chat.Enclosure;
import wakeline.chat.Outgoing;
import wakeline.link.Outcome;
import wakeline.store.Commit;
import wakeline.ui.kit.Notice;
import wakeline.ui.kit.Tone;

/**
 * The message box, and what can be done to an unsent message. Text leaves the box only once it is
 * on disk; whatever goes wrong, it stays there with the reason.
 */
final class ComposerViewModel {
  /** When an edit ends, the draft comes back into the box. A doubled Enter must not send it. */
  private static final Duration DOUBLE_PRESS = Duration.ofMillis(700);

  /**
   * An outbox message in the box, with its text as edited so far and the draft that it displaced.
   */
  private record Edit(Outgoing message, String text, String draft) {
    /** Saved as the chat's draft meanwhile, so that a crash loses neither. */
    String safetyCopy() {
      return text.equals(message.text()) ? draft : (draft + "\n\n" + text).strip();
    }
  }

  /** Text that Enter has closed, and that stays in the box until the disk has it. */
  private record Entered(String chatId, String text, List<Enclosure> files) {}

  private final Chats chats;
  private final ObservableValue<ChatView> chat;
  private final Executor fxThread;
  private final InstantSource clock;
  private final StringProperty text = new SimpleStringProperty("");
  private final ObjectProperty<@Nullable Notice> notice = new SimpleObjectProperty<>();
  private final ObjectProperty<@Nullable Outgoing> editing = new SimpleObjectProperty<>();
  private final Map<String, Edit> edits = new HashMap<>();
  private final Queue<Entered> entered = new ArrayDeque<>();
  private final Queue<Consumer<String>> awaitingChat = new ArrayDeque<>();
  private String chatId = "";

  /** How many openings of a chat are under way. Meanwhile the box belongs to no chat. */
  private int switching;

  private boolean savingEdit;
  private Instant editEndedAt = Instant.EPOCH;

  ComposerViewModel(
      Chats chats, ObservableValue<ChatView> chat, Executor fxThread, InstantSource clock) {
    this.chats = chats;
    this.chat = chat;
    this.fxThread = fxThread;
    this.clock = clock;
    text.subscribe((_, typed) -> typed(typed));
    chat.subscribe(
        view -> {
          if (switching == 0 && !view.id().equals(chatId)) {
            show(view, "");
          }
        });
  }

  void open(String id) {
    chats.open(id, isShown(id) ? () -> {} : leave());
  }

  void openNew() {
    Runnable opened = leave();
    chats.openNew(_ -> opened.run());
  }

  /** Keys can outrun the view. What they type after asking for a chat is meant for that chat. */
  private Runnable leave() {
    if (switching++ == 0) {
      text.set("");
    }
    return () ->
        fxThread.execute(
            () -> {
              if (--switching == 0) {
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
    typed(text.get());
  }

  /** Names the chat that the user last asked for, as soon as it is open. */
  void inChat(Consumer<String> action) {
    if (switching == 0) {
      action.accept(chatId);
    } else {
      awaitingChat.add(action);
    }
  }

  /** Whether the box holds this chat's text. */
  boolean isShown(String id) {
    return switching == 0 && id.equals(chatId);
  }

  /** Whether all of the box's text is the open chat's, with none of it on its way to the outbox. */
  boolean isSettled() {
    return switching == 0 && entered.stream().noneMatch(it -> it.chatId.equals(chatId));
  }

  StringProperty text() {
    return text;
  }

  ObservableValue<@Nullable Notice> notice() {
    return notice;
  }

  ObservableValue<@Nullable Outgoing> editing() {
    return editing;
  }

  ObservableValue<String> chatId() {
    return chat.map(ChatView::id);
  }

  /** Shows a notice until the next send or chat; null clears it. */
  void report(@Nullable Notice next) {
    notice.set(next);
  }

  /** Takes a command or steering from the front of a chat's draft, so that it cannot go twice. */
  void take(String from, String gone) {
    if (!takeShown(from, gone)) {
      chats.trimDraft(from, gone);
    }
  }

  /** Returns false if the draft is only in the core's hands. */
  private boolean takeShown(String from, String gone) {
    Edit edit = edits.get(from);
    if (edit != null) {
      edits.put(from, new Edit(edit.message(), edit.text(), without(edit.draft(), gone)));
    } else if (isShown(from)) {
      text.set(without(text.get(), gone));
    }
    return edit != null || isShown(from);
  }

  /** The box's text, less what Enter has closed already. */
  String unentered() {
    var taken = new StringBuilder();
    entered.stream().filter(it -> it.chatId.equals(chatId)).forEach(it -> taken.append(it.text));
    return without(text.get(), taken.toString());
  }

  void send(List<Enclosure> tray) {
    if (savingEdit
        || switching > 0
        || Duration.between(editEndedAt, clock.instant()).abs().compareTo(DOUBLE_PRESS) < 0) {
      return;
    }
    Edit edit = edits.get(chatId);
    if (edit != null) {
      saveEdit(edit);
      return;
    }
    String fresh = unentered();
    List<Enclosure> files =
        tray.stream()
            .filter(file -> entered.stream().noneMatch(it -> it.files.contains(file)))
            .toList();
    if (!fresh.isBlank() || !files.isEmpty()) {
      notice.set(null);
      entered.add(new Entered(chatId, fresh, files));
      if (entered.size() == 1) {
        commitNext();
      }
    }
  }

  void edit(Outgoing message) {
    if (switching > 0) {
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
      if (edit.message().state() == Outgoing.State.WAITING) {
        chats.cancelHold(chatId, edit.message().id());
      }
    }
  }

  void sendAsIs(Outgoing message) {
    endEdit(chatId, message);
    chats.release(chatId, message.id(), message.text(), this::reportFailure);
  }

  void discard(Outgoing message) {
    endEdit(chatId, message);
    chats.withdraw(chatId, message.id(), this::reportFailure);
  }

  void stop() {
    notice.set(null);
    inChat(
        id ->
            chats.stop(
                id,
                outcome -> {
                  if (!(outcome instanceof Outcome.Ok)) {
                    fxThread.execute(() -> notice.set(Setbacks.of(outcome, "turn", "stopped")));
                  }
                }));
  }

  /** One at a time, so that a refusal leaves that text and all after it in the box. */
  private void commitNext() {
    Entered next = entered.peek();
    if (next != null) {
      chats.send(
          next.chatId, next.text, next.files, commit -> fxThread.execute(() -> committed(commit)));
    }
  }

  private void committed(Commit<Outgoing> commit) {
    Entered sent = entered.remove();
    if (commit instanceof Commit.Failed(String reason)) {
      entered.clear();
      notSent(reason);
    } else {
      takeShown(sent.chatId, sent.text);
    }
    commitNext();
  }

  private static String without(String whole, String prefix) {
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
                  if (commit instanceof Commit.Failed(String reason)) {
                    notSent(reason);
                  } else {
                    endEdit(editedIn, edit.message());
                    editEndedAt = edit.draft().isBlank() ? Instant.EPOCH : clock.instant();
                  }
                }));
  }

  private void endEdit(String editedIn, Outgoing message) {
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

  private void typed(String typed) {
    if (switching > 0) {
      return;
    }
    Edit edit =
        edits.computeIfPresent(chatId, (_, it) -> new Edit(it.message(), typed, it.draft()));
    chats.setDraft(chatId, edit == null ? typed : edit.safetyCopy());
  }

  private void notSent(String reason) {
    notice.set(new Notice(Tone.BAD, "Not sent. " + reason));
  }

  private void reportFailure(Commit<Outgoing> commit) {
    if (commit instanceof Commit.Failed(String reason)) {
      fxThread.execute(() -> notice.set(new Notice(Tone.WARN, reason)));
    }
  }
}
