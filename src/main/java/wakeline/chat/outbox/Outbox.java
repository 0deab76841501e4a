package wakeline.chat.outbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import wakeline.chat.model.ChatRecord;
import wakeline.chat.model.LostCall;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.OutboxMessage.State;
import wakeline.chat.port.ChatContext;
import wakeline.store.StoreResult;

/**
 * One chat's messages, in order, in memory and on disk.
 *
 * <p>Memory may run ahead of the disk only where the older state on disk is safe to wake up to. A
 * new message, the step to {@code sending}, a release and a withdrawal all wait for their commit.
 */
public final class Outbox {

  private static final String TOO_LATE = "The gateway already has this message.";

  private final ChatContext context;
  private final Supplier<ChatRecord> chat;
  private final Runnable changed;
  private final List<OutboxMessage> messages;

  /** The submission whose cut-off turn the user has decided about, until the gateway knows. */
  private String givenUp = "";

  /** An unconfirmed attempt that the user has decided about, until it is being blocked. */
  private Optional<LostCall> abandonedPrompt = Optional.empty();

  /** Retired messages that the disk refused to forget. */
  private final List<OutboxMessage> leftovers = new ArrayList<>();

  /** How many releases are on their way to the disk. */
  private int releasing;

  public Outbox(
      ChatContext context, Supplier<ChatRecord> chat, List<OutboxMessage> saved, Runnable changed) {
    this.context = context;
    this.chat = chat;
    this.messages = new ArrayList<>(saved);
    this.changed = changed;
  }

  /** Why this text cannot be a message, if it cannot. */
  public static Optional<String> validate(String text) {
    if (text.isBlank()) {
      return Optional.of("The message is empty.");
    }
    return text.length() > OutboxMessage.MAX_BYTES
            || text.getBytes(UTF_8).length > OutboxMessage.MAX_BYTES
        ? Optional.of("The message is over the limit of 1 MiB.")
        : Optional.empty();
  }

  public List<OutboxMessage> messages() {
    return List.copyOf(messages);
  }

  /** The message whose turn it is. It holds back all the later ones, which may depend on it. */
  public Optional<OutboxMessage> head() {
    // One that has left this machine comes first, even if an earlier one was revived meanwhile.
    return messages.stream()
        .filter(
            message -> !List.of(State.WAITING, State.HELD, State.REFUSED).contains(message.state()))
        .findFirst()
        .or(() -> messages.stream().findFirst());
  }

  public void add(OutboxMessage message, Consumer<StoreResult<OutboxMessage>> done) {
    context
        .store()
        .enqueue(
            chat.get(),
            message,
            result -> {
              if (result instanceof StoreResult.Done) {
                messages.add(message);
                context.listener().onMessageChanged(chat.get().id(), message);
              }
              done.accept(result);
            });
  }

  /** Changes the message now, and on disk as soon as the disk takes it. */
  void set(OutboxMessage message) {
    set(message, result -> retryIfFailed(message.id(), result));
  }

  private void retryIfFailed(String id, StoreResult<OutboxMessage> result) {
    if (find(id).isPresent()) {
      context.retries().report(id, result, () -> saveAgain(id, result));
    }
  }

  private void saveAgain(String id, StoreResult<OutboxMessage> failure) {
    if (releasing > 0) {
      // What is in memory is older than the release, and would overwrite it.
      retryIfFailed(id, failure);
    } else {
      find(id).ifPresent(this::set);
    }
  }

  /** Changes the message now, and reports when the disk has it too. */
  void set(OutboxMessage message, Consumer<StoreResult<OutboxMessage>> done) {
    eraseLeftovers();
    replace(message);
    context.store().update(chat.get(), message, done);
  }

  /** The message's turn is over, and the transcript has it from here on. */
  void retire(OutboxMessage message) {
    drop(message);
    erase(message);
  }

  /** While true nothing may be sent: a later turn would be taken for theirs at the next launch. */
  boolean hasLeftovers() {
    return !leftovers.isEmpty();
  }

  private void eraseLeftovers() {
    List<OutboxMessage> again = List.copyOf(leftovers);
    leftovers.clear();
    again.forEach(this::erase);
  }

  private void erase(OutboxMessage message) {
    context
        .store()
        .remove(
            message,
            result -> {
              if (result instanceof StoreResult.Failed) {
                leftovers.add(message);
              }
              context.retries().report(message.id(), result, this::eraseLeftovers);
            });
  }

  /** Whether the next step for some message is ours to take, and not the user's. */
  public boolean hasWork() {
    return !givenUp.isEmpty()
        || head()
            .filter(it -> !it.state().needsUser() || it.state() == State.UNCONFIRMED)
            .isPresent();
  }

  /** Whether the user is shown this submission's turn as a message of ours. */
  public boolean answersFor(String submissionId) {
    return head()
        .filter(it -> it.state() == State.ACCEPTED || it.state() == State.CUT_OFF)
        .filter(it -> !submissionId.isEmpty() && it.submissionId().equals(submissionId))
        .isPresent();
  }

  public boolean hasGivenUp(String submissionId) {
    return !givenUp.isEmpty() && givenUp.equals(submissionId);
  }

  public void forgetGivenUp() {
    givenUp = "";
  }

  Optional<LostCall> abandonedPrompt() {
    return abandonedPrompt;
  }

  void forgetAbandonedPrompt() {
    abandonedPrompt = Optional.empty();
  }

  public boolean hasAccepted() {
    return head().filter(it -> it.state() == State.ACCEPTED).isPresent();
  }

  public void refuseWaiting(String reason) {
    messages().stream()
        .filter(it -> it.state() == State.WAITING)
        .forEach(it -> set(it.withState(State.REFUSED, reason)));
  }

  /** Keeps a waiting message from going while the user edits it. */
  public void hold(String id) {
    editable(id)
        .filter(message -> message.state() == State.WAITING)
        .ifPresent(message -> set(message.withState(State.HELD, "Not sent until you say so.")));
    changed.run();
  }

  public void cancelHold(String id) {
    // A held message with an id may be on the gateway, so only a release can let it go.
    find(id)
        .filter(message -> message.state() == State.HELD && message.submissionId().isEmpty())
        .ifPresent(message -> set(message.withState(State.WAITING, "")));
    changed.run();
  }

  /** The user's word that the message should go, or go again, with this text. */
  public void release(String id, String text, Consumer<StoreResult<OutboxMessage>> done) {
    Optional<String> error = editable(id).isEmpty() ? Optional.of(TOO_LATE) : validate(text);
    if (error.isPresent()) {
      done.accept(new StoreResult.Failed<>(error.get()));
      return;
    }
    hold(id);
    Optional<OutboxMessage> before = editable(id);
    OutboxMessage released = before.orElseThrow().released(text, context.loop().wall());
    releasing++;
    context
        .store()
        .update(
            chat.get(),
            released,
            result -> {
              releasing--;
              // It may have turned up on the gateway, or been withdrawn, while the disk worked.
              boolean overtaken = !editable(id).equals(before);
              if (result instanceof StoreResult.Done && !overtaken) {
                before.ifPresent(this::giveUp);
                replace(released);
              }
              changed.run();
              done.accept(overtaken ? new StoreResult.Failed<>(TOO_LATE) : result);
            });
  }

  public void withdraw(String id, Consumer<StoreResult<OutboxMessage>> done) {
    Optional<OutboxMessage> found = editable(id);
    if (found.isEmpty()) {
      done.accept(new StoreResult.Failed<>(TOO_LATE));
      return;
    }
    hold(id);
    context
        .store()
        .remove(
            found.get(),
            result -> {
              if (result instanceof StoreResult.Done) {
                context.retries().forget(id);
                giveUp(found.get());
                drop(found.get());
              }
              changed.run();
              done.accept(result);
            });
  }

  private Optional<OutboxMessage> editable(String id) {
    return find(id).filter(message -> message.state().isEditable());
  }

  private Optional<OutboxMessage> find(String id) {
    return messages.stream().filter(message -> message.id().equals(id)).findFirst();
  }

  /** The chat has been deleted, and its rows with it. */
  public void forgetUnsaved() {
    messages.forEach(message -> context.retries().forget(message.id()));
    messages.clear();
  }

  private void giveUp(OutboxMessage message) {
    if (message.state() == State.CUT_OFF) {
      givenUp = message.submissionId();
    } else if (message.state() == State.UNCONFIRMED && !message.liveId().isEmpty()) {
      abandonedPrompt = Optional.of(LostCall.prompt(message.liveId()));
    }
  }

  private void drop(OutboxMessage message) {
    messages.removeIf(it -> it.id().equals(message.id()));
    context.listener().onMessageRemoved(chat.get().id(), message);
  }

  private void replace(OutboxMessage next) {
    for (int i = 0; i < messages.size(); i++) {
      if (messages.get(i).id().equals(next.id()) && messages.set(i, next).state() != next.state()) {
        context.listener().onMessageChanged(chat.get().id(), next);
      }
    }
  }
}
