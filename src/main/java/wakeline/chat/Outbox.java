package wakeline.chat;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import wakeline.chat.Outgoing.State;
import wakeline.store.Commit;

/**
 * One chat's messages, in order, in memory and on disk.
 *
 * <p>Memory may run ahead of the disk only where the older state on disk is safe to wake up to. A
 * new message, the step to {@code sending}, a release and a withdrawal all wait for their commit.
 */
final class Outbox {

  private static final String TOO_LATE = "The gateway already has this message.";

  private final ChatServices services;
  private final Supplier<ChatRecord> chat;
  private final Runnable changed;
  private final List<Outgoing> messages;

  /** The submission whose cut-off turn the user has decided about, until the gateway knows. */
  private String givenUp = "";

  /** An unconfirmed attempt that the user has decided about, until it is being blocked. */
  private Optional<LostCall> abandonedPrompt = Optional.empty();

  /** Retired messages that the disk refused to forget. */
  private final List<Outgoing> leftovers = new ArrayList<>();

  /** How many releases are on their way to the disk. */
  private int releasing;

  Outbox(ChatServices services, Supplier<ChatRecord> chat, List<Outgoing> saved, Runnable changed) {
    this.services = services;
    this.chat = chat;
    this.messages = new ArrayList<>(saved);
    this.changed = changed;
  }

  /** Why this text cannot be a message, if it cannot. */
  static Optional<String> objection(String text) {
    if (text.isBlank()) {
      return Optional.of("The message is empty.");
    }
    return text.length() > Chats.MESSAGE_BYTES || text.getBytes(UTF_8).length > Chats.MESSAGE_BYTES
        ? Optional.of("The message is over the limit of 1 MiB.")
        : Optional.empty();
  }

  List<Outgoing> messages() {
    return List.copyOf(messages);
  }

  /** The message whose turn it is. It holds back all the later ones, which may depend on it. */
  Optional<Outgoing> head() {
    // One that has left this machine comes first, even if an earlier one was revived meanwhile.
    return messages.stream()
        .filter(
            message -> !List.of(State.WAITING, State.HELD, State.REFUSED).contains(message.state()))
        .findFirst()
        .or(() -> messages.stream().findFirst());
  }

  void add(Outgoing message, Consumer<Commit<Outgoing>> done) {
    services
        .store()
        .enqueue(
            chat.get(),
            message,
            commit -> {
              if (commit instanceof Commit.Done) {
                messages.add(message);
                services.journal().delivery(chat.get().id(), message);
              }
              done.accept(commit);
            });
  }

  /** Changes the message now, and on disk as soon as the disk takes it. */
  void set(Outgoing message) {
    set(message, commit -> retryIfFailed(message.id(), commit));
  }

  private void retryIfFailed(String id, Commit<Outgoing> commit) {
    if (find(id).isPresent()) {
      services.retries().report(id, commit, () -> saveAgain(id, commit));
    }
  }

  private void saveAgain(String id, Commit<Outgoing> failure) {
    if (releasing > 0) {
      // What is in memory is older than the release, and would overwrite it.
      retryIfFailed(id, failure);
    } else {
      find(id).ifPresent(this::set);
    }
  }

  /** Changes the message now, and reports when the disk has it too. */
  void set(Outgoing message, Consumer<Commit<Outgoing>> done) {
    eraseLeftovers();
    replace(message);
    services.store().update(chat.get(), message, done);
  }

  /** The message's turn is over, and the transcript has it from here on. */
  void retire(Outgoing message) {
    drop(message);
    erase(message);
  }

  /** While true nothing may be sent: a later turn would be taken for theirs at the next launch. */
  boolean hasLeftovers() {
    return !leftovers.isEmpty();
  }

  private void eraseLeftovers() {
    List<Outgoing> again = List.copyOf(leftovers);
    leftovers.clear();
    again.forEach(this::erase);
  }

  private void erase(Outgoing message) {
    services
        .store()
        .remove(
            message,
            commit -> {
              if (commit instanceof Commit.Failed) {
                leftovers.add(message);
              }
              services.retries().report(message.id(), commit, this::eraseLeftovers);
            });
  }

  /** Whether the next step for some message is ours to take, and not the user's. */
  boolean hasWork() {
    return !givenUp.isEmpty()
        || head()
            .filter(it -> !it.state().needsUser() || it.state() == State.UNCONFIRMED)
            .isPresent();
  }

  /** Whether the user is shown this submission's turn as a message of ours. */
  boolean answersFor(String submissionId) {
    return head()
        .filter(it -> it.state() == State.ACCEPTED || it.state() == State.CUT_OFF)
        .filter(it -> !submissionId.isEmpty() && it.submissionId().equals(submissionId))
        .isPresent();
  }

  boolean hasGivenUp(String submissionId) {
    return !givenUp.isEmpty() && givenUp.equals(submissionId);
  }

  void forgetGivenUp() {
    givenUp = "";
  }

  Optional<LostCall> abandonedPrompt() {
    return abandonedPrompt;
  }

  void forgetAbandonedPrompt() {
    abandonedPrompt = Optional.empty();
  }

  boolean hasAccepted() {
    return head().filter(it -> it.state() == State.ACCEPTED).isPresent();
  }

  void refuseWaiting(String reason) {
    messages().stream()
        .filter(it -> it.state() == State.WAITING)
        .forEach(it -> set(it.in(State.REFUSED, reason)));
  }

  /** Keeps a waiting message from going while the user edits it. */
  void hold(String id) {
    editable(id)
        .filter(message -> message.state() == State.WAITING)
        .ifPresent(message -> set(message.in(State.HELD, "Not sent until you say so.")));
    changed.run();
  }

  void cancelHold(String id) {
    // A held message with an id may be on the gateway, so only a release can let it go.
    find(id)
        .filter(message -> message.state() == State.HELD && message.submissionId().isEmpty())
        .ifPresent(message -> set(message.in(State.WAITING, "")));
    changed.run();
  }

  /** The user's word that the message should go, or go again, with this text. */
  void release(String id, String text, Consumer<Commit<Outgoing>> done) {
    Optional<String> objection = editable(id).isEmpty() ? Optional.of(TOO_LATE) : objection(text);
    if (objection.isPresent()) {
      done.accept(new Commit.Failed<>(objection.get()));
      return;
    }
    hold(id);
    Optional<Outgoing> before = editable(id);
    Outgoing released = before.orElseThrow().released(text, services.loop().wall());
    releasing++;
    services
        .store()
        .update(
            chat.get(),
            released,
            commit -> {
              releasing--;
              // It may have turned up on the gateway, or been withdrawn, while the disk worked.
              boolean overtaken = !editable(id).equals(before);
              if (commit instanceof Commit.Done && !overtaken) {
                before.ifPresent(this::giveUp);
                replace(released);
              }
              changed.run();
              done.accept(overtaken ? new Commit.Failed<>(TOO_LATE) : commit);
            });
  }

  void withdraw(String id, Consumer<Commit<Outgoing>> done) {
    Optional<Outgoing> found = editable(id);
    if (found.isEmpty()) {
      done.accept(new Commit.Failed<>(TOO_LATE));
      return;
    }
    hold(id);
    services
        .store()
        .remove(
            found.get(),
            commit -> {
              if (commit instanceof Commit.Done) {
                services.retries().forget(id);
                giveUp(found.get());
                drop(found.get());
              }
              changed.run();
              done.accept(commit);
            });
  }

  private Optional<Outgoing> editable(String id) {
    return find(id).filter(message -> message.state().editable());
  }

  private Optional<Outgoing> find(String id) {
    return messages.stream().filter(message -> message.id().equals(id)).findFirst();
  }

  /** The chat has been deleted, and its rows with it. */
  void forgetUnsaved() {
    messages.forEach(message -> services.retries().forget(message.id()));
    messages.clear();
  }

  private void giveUp(Outgoing message) {
    if (message.state() == State.CUT_OFF) {
      givenUp = message.submissionId();
    } else if (message.state() == State.UNCONFIRMED && !message.liveId().isEmpty()) {
      abandonedPrompt = Optional.of(LostCall.prompt(message.liveId()));
    }
  }

  private void drop(Outgoing message) {
    messages.removeIf(it -> it.id().equals(message.id()));
    services.journal().left(chat.get().id(), message);
  }

  private void replace(Outgoing next) {
    for (int i = 0; i < messages.size(); i++) {
      if (messages.get(i).id().equals(next.id()) && messages.set(i, next).state() != next.state()) {
        services.journal().delivery(chat.get().id(), next);
      }
    }
  }
}
