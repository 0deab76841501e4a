package wakeline.chat;

import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import wakeline.chat.Overview.AwayItem;
import wakeline.store.Commit;

/**
 * One chat, assembled from its parts. After any change, {@link #changed} works out what to do next.
 * It is attached only while it is on screen or has work in hand, because on old Hermes attaching
 * takes the chat away from any other client.
 */
final class Chat implements Courier.Route {

  /** The list that the chat belongs to. */
  interface Owner {
    boolean isLinked();

    boolean isOpen(Chat chat);

    /** Whether new work may start with this message. */
    boolean lets(Outgoing message);

    void changed(Chat chat);

    void missed(AwayItem item);
  }

  private static final String STEERING_UNREAD =
      "You steered with this, but the turn ended and Hermes may not have read it.";

  private final ChatServices services;
  private final Owner owner;
  private final LocalCopy copy;
  private final Draft draft;
  private final Outbox outbox;
  private final Mirror mirror;
  private final Courier courier;
  private final Tray tray;
  private final Porter porter;
  private final LostCallTracker lostCalls;
  private final Errands errands;
  private final Steering steering;
  private final ModelChoice modelChoice;
  private int committing;
  private boolean closed;

  Chat(ChatServices services, Owner owner, ChatStore.SavedChat saved, DeskStore.Desk desk) {
    this.services = services;
    this.owner = owner;
    copy = new LocalCopy(services.store(), saved.chat());
    draft = new Draft(services.loop(), saved.draft(), this::saveDraft, this::changed);
    tray = new Tray(services.store(), this::record, desk.tray(), this::changed);
    outbox = new Outbox(services, this::record, saved.outbox(), this::changed);
    mirror =
        new Mirror(
            services,
            copy,
            outbox,
            kind -> owner.missed(new AwayItem(record().id(), title(), kind)),
            this::changed);
    courier = new Courier(services, mirror.remote(), outbox, this);
    porter =
        new Porter(services, this::record, mirror.remote(), outbox, desk.staged(), this::changed);
    lostCalls =
        new LostCallTracker(
            mirror.remote(),
            outbox,
            desk.lostCall(),
            call -> services.store().desk().saveLostCall(record().id(), call));
    errands = new Errands(services, mirror.remote(), this::changed);
    steering = new Steering(mirror.transcript(), this::steeringUnread);
    modelChoice = new ModelChoice(this::record, errands, outbox);
  }

  ChatRecord record() {
    return copy.record();
  }

  Draft draft() {
    return draft;
  }

  Outbox outbox() {
    return outbox;
  }

  Mirror mirror() {
    return mirror;
  }

  Tray tray() {
    return tray;
  }

  Errands errands() {
    return errands;
  }

  Steering steering() {
    return steering;
  }

  ModelChoice modelChoice() {
    return modelChoice;
  }

  /** The turn that runs and has not been heard to end. */
  Optional<Turn> liveTurn() {
    return mirror.transcript().turn().filter(turn -> !turn.hasEnded());
  }

  void retitle(String title) {
    copy.retitle(title);
  }

  Outgoing message(String text) {
    return Outgoing.waiting(UUID.randomUUID().toString(), text, services.loop().wall());
  }

  /** Commits a message that did not come from the box. */
  void enqueue(Outgoing message, Consumer<Commit<Outgoing>> done) {
    send(message, "", done);
  }

  /** Commits a message that takes {@code typed} out of the draft. */
  void send(Outgoing message, String typed, Consumer<Commit<Outgoing>> done) {
    Optional<String> objection =
        closed ? Optional.of("This chat is being deleted.") : Outbox.objection(message.text());
    if (objection.isPresent()) {
      done.accept(new Commit.Failed<>(objection.get()));
      return;
    }
    copy.stage(record().touched(services.loop().wall()));
    if (mirror.hasGivenUp()) {
      mirror.refresh();
    }
    // Saved first, or a save that is still due would bring the sent text back as a draft.
    draft.flush();
    committing++;
    outbox.add(
        message,
        commit -> {
          committing--;
          if (commit instanceof Commit.Done) {
            draft.sent(typed);
            tray.taken(message.enclosures());
          }
          changed();
          done.accept(commit);
        });
  }

  /** How many messages are on their way to the disk. */
  int committing() {
    return committing;
  }

  boolean isClosed() {
    return closed;
  }

  /** A closed chat neither talks to the gateway nor saves its draft. */
  void setClosed(boolean now) {
    draft.flush();
    closed = now;
  }

  private void saveDraft(String text, Consumer<Commit<String>> done) {
    if (closed) {
      services.retries().forget(draft);
    } else {
      services
          .store()
          .saveDraft(
              record(),
              text,
              commit -> {
                done.accept(commit);
                services.retries().report(draft, commit, draft::flush);
              });
    }
  }

  private void steeringUnread(String text) {
    keep(message(text).in(Outgoing.State.REFUSED, STEERING_UNREAD));
  }

  /** Commits a message whose text is nowhere else. */
  private void keep(Outgoing message) {
    if (closed) {
      services.retries().forget(message);
    } else {
      enqueue(message, commit -> services.retries().report(message, commit, () -> keep(message)));
    }
  }

  void linkChanged() {
    porter.linkLost();
    mirror.linkChanged();
  }

  /** A first message can still be edited or withdrawn, so it lends its words and no more. */
  String title() {
    return record().titleOr(outbox.head().map(Outgoing::text).orElse(""));
  }

  @Override
  public void changed() {
    porter.review();
    steering.review();
    lostCalls.saveIfChanged();
    boolean hasWork =
        outbox.hasWork()
            || mirror.isRunning()
            || errands.anyWaits()
            || porter.hasLeftovers()
            || porter.hasUnusedCopies()
            || lostCalls.isPending();
    if (hasWork || owner.isOpen(this)) {
      copy.readOnce(this::changed, mirror::restore);
      if (closed || !owner.isLinked() || mirror.hasGivenUp()) {
        errands.abandon(owner.isLinked() ? mirror.problem() : "");
      } else if (copy.isRead() && (hasWork || record().ids().exists())) {
        advance();
      }
    }
    owner.changed(this);
  }

  private void advance() {
    // A snapshot taken around a write could show the prompt either way.
    if (!courier.isCarrying()) {
      if (lostCalls.blockNew()) {
        mirror.invalidate();
      }
      mirror.catchUp(courier.wouldStart() || errands.anyWaits());
    }
    if (mirror.isCurrent()) {
      modelChoice.restore();
      errands.start();
    }
    if (isClear()) {
      porter.advance(
          outbox.head().filter(it -> it.state() == Outgoing.State.WAITING && owner.lets(it)));
    }
    courier.advance();
  }

  @Override
  public boolean isClear() {
    return isCurrent()
        && !mirror.isRunning()
        && !mirror.isHeldByLostTurn()
        && !errands.holdsMessages()
        && !closed;
  }

  @Override
  public boolean lets(Outgoing message) {
    return owner.lets(message) && porter.clears(message);
  }

  @Override
  public boolean isCurrent() {
    return owner.isLinked() && mirror.isCurrent();
  }

  @Override
  public Outgoing stamp(Outgoing message, String submissionId) {
    return message.sending(
        Mark.of(mirror.transcript().history()), record().ids().live(), submissionId);
  }

  @Override
  public void submitted(Outgoing message, RemoteChat.Submission submission) {
    if (submission instanceof RemoteChat.Accepted) {
      copy.stage(record().establishedBy(message.text()));
    }
    porter.submitted(message, submission);
    mirror.submitted(message, submission);
  }

  /** Whether there is nothing in it worth a place in the list. */
  boolean isBlank() {
    return !record().established()
        && draft.text().isEmpty()
        && tray.isEmpty()
        && outbox.messages().isEmpty();
  }

  /** Whether it can serve as the new chat: it is blank, with no message on its way to the disk. */
  boolean isUntouched() {
    return isBlank() && committing == 0;
  }

  Overview.Row row(boolean unread) {
    List<Outgoing> messages = outbox.messages();
    boolean needsUser =
        mirror.requests().anyWaits() || messages.stream().anyMatch(it -> it.state().needsUser());
    return new Overview.Row(
        record().id(),
        title(),
        record().activeAt(),
        needsUser
            ? Overview.Activity.NEEDS_USER
            : mirror.isRunning() ? Overview.Activity.RUNNING : Overview.Activity.IDLE,
        (int) messages.stream().filter(it -> it.state().isUnsent()).count(),
        mirror.requests().anyWaits(),
        unread);
  }

  Composing composing() {
    return new Composing(
        record().id(),
        record().established(),
        mirror.remote().model(),
        tray.files(),
        porter.note(),
        steering.pending(),
        draft.problem());
  }

  ChatView view() {
    Transcript transcript = mirror.transcript();
    Page page = copy.shown(transcript.history());
    return new ChatView(
        record().id(),
        title(),
        draft.text(),
        page.entries(),
        transcript
            .turn()
            .map(turn -> new ChatView.Running(turn.prompt(), turn.entries(), turn.hasGap()))
            .orElse(null),
        transcript.lastResult().orElse(null),
        outbox.messages(),
        mirror.requests().cards(),
        !copy.isRead()
            || (record().established()
                && transcript.history().isEmpty()
                && !mirror.isCurrent()
                && !mirror.hasGivenUp()),
        mirror.problem(),
        page.first(),
        page.usage());
  }
}
