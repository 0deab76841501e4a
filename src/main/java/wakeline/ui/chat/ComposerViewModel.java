package wakeline.ui.chat;

import java.util.HashMap;
import java.util.Map;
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
  /** An outbox message in the box, with its text as edited so far. */
  private record Edit(Outgoing message, String text) {}

  private final Chats chats;
  private final Executor fxThread;
  private final ObservableValue<ChatView> chat;
  private final StringProperty text = new SimpleStringProperty("");
  private final ObjectProperty<@Nullable Notice> notice = new SimpleObjectProperty<>();
  private final ObjectProperty<@Nullable Outgoing> editing = new SimpleObjectProperty<>();
  private final Map<String, Edit> edits = new HashMap<>();
  private String chatId = "";
  private boolean committing;
  private boolean sendNext;

  ComposerViewModel(Chats chats, ObservableValue<ChatView> chat, Executor fxThread) {
    this.chats = chats;
    this.chat = chat;
    this.fxThread = fxThread;
    text.subscribe((_, typed) -> typed(typed));
    chat.subscribe(
        view -> {
          if (!view.id().equals(chatId)) {
            chatId = view.id();
            notice.set(null);
            load();
          }
        });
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

  void send() {
    String sent = text.get();
    String sentTo = chatId;
    Outgoing edited = editing.get();
    if (committing) {
      // The box still holds the text being saved, so this Enter is for what was typed after it.
      sendNext = true;
    } else if (!sent.isBlank()) {
      committing = true;
      notice.set(null);
      Consumer<Commit<Outgoing>> done =
          commit -> fxThread.execute(() -> committed(sentTo, sent, edited != null, commit));
      if (edited == null) {
        chats.send(sentTo, sent, done);
      } else {
        chats.release(sentTo, edited.id(), sent, done);
      }
    }
  }

  void edit(Outgoing message) {
    cancelEdit();
    chats.hold(chatId, message.id());
    edits.put(chatId, new Edit(message, message.text()));
    load();
  }

  /** Puts the message back as it was, and the draft back in the box. */
  void cancelEdit() {
    Edit edit = edits.remove(chatId);
    if (edit != null) {
      if (edit.message().state() == Outgoing.State.WAITING) {
        sendAsIs(edit.message());
      }
      load();
    }
  }

  void sendAsIs(Outgoing message) {
    endEditOf(message);
    chats.release(chatId, message.id(), message.text(), this::reportFailure);
  }

  void discard(Outgoing message) {
    endEditOf(message);
    chats.withdraw(chatId, message.id(), this::reportFailure);
  }

  void stop() {
    notice.set(null);
    chats.stop(
        chatId,
        outcome -> {
          switch (outcome) {
            case Outcome.Ok<Boolean> _ -> {}
            case Outcome.Rejected<Boolean> no -> warn("The turn was not stopped: " + no.message());
            case Outcome.NeverSent<Boolean> _ ->
                warn("The link is down, so the turn was not stopped.");
            case Outcome.MayHaveArrived<Boolean> _ ->
                warn("The link dropped, so the turn may still be running.");
          }
        });
  }

  private void committed(String sentTo, String sent, boolean wasEdit, Commit<Outgoing> commit) {
    boolean again = sendNext;
    committing = false;
    sendNext = false;
    if (commit instanceof Commit.Failed(String reason)) {
      notice.set(new Notice(Tone.BAD, "Not sent. " + reason));
    } else if (wasEdit) {
      edits.remove(sentTo);
      load();
    } else if (sentTo.equals(chatId) && text.get().startsWith(sent)) {
      text.set(text.get().substring(sent.length()));
      if (again) {
        send();
      }
    }
  }

  private void endEditOf(Outgoing message) {
    Edit edit = edits.get(chatId);
    if (edit != null && edit.message().id().equals(message.id())) {
      edits.remove(chatId);
      load();
    }
  }

  private void load() {
    Edit edit = edits.get(chatId);
    editing.set(edit == null ? null : edit.message());
    text.set(edit == null ? chat.getValue().draft() : edit.text());
  }

  private void typed(String typed) {
    if (edits.computeIfPresent(chatId, (_, edit) -> new Edit(edit.message(), typed)) == null) {
      chats.setDraft(chatId, typed);
    }
  }

  private void reportFailure(Commit<Outgoing> commit) {
    if (commit instanceof Commit.Failed(String reason)) {
      warn(reason);
    }
  }

  private void warn(String sentence) {
    fxThread.execute(() -> notice.set(new Notice(Tone.WARN, sentence)));
  }
}
