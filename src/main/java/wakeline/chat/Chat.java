package wakeline.chat;

import java.util.List;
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

  private final ChatServices services;
  private final Owner owner;
  private final LocalCopy copy;
  private final Draft draft;
  private final Outbox outbox;
  private final Mirror mirror;
  private final Courier courier;
  private int committing;

  Chat(ChatServices services, Owner owner, ChatStore.SavedChat saved) {
    this.services = services;
    this.owner = owner;
    copy = new LocalCopy(services.store(), saved.chat());
    draft =
        new Draft(
            services.loop(), saved.draft(), text -> services.store().saveDraft(record(), text));
    outbox = new Outbox(services, this::record, saved.outbox(), this::changed);
    mirror =
        new Mirror(
            services,
            copy,
            outbox,
            kind -> owner.missed(new AwayItem(record().id(), title(), kind)),
            this::changed);
    courier = new Courier(services, mirror.remote(), outbox, this);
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

  void retitle(String title) {
    copy.retitle(title);
  }

  void send(String text, Consumer<Commit<Outgoing>> done) {
    copy.stage(record().touched(services.loop().wall()));
    if (mirror.hasGivenUp()) {
      mirror.refresh();
    }
    // Saved first, or a save that is still due would bring the sent text back as a draft.
    draft.flush();
    committing++;
    outbox.add(
        text,
        commit -> {
          committing--;
          if (commit instanceof Commit.Done) {
            draft.sent(text);
          }
          changed();
          done.accept(commit);
        });
  }

  /** A first message can still be edited or withdrawn, so it lends its words and no more. */
  String title() {
    return record().titleOr(outbox.head().map(Outgoing::text).orElse(""));
  }

  @Override
  public void changed() {
    boolean hasWork = outbox.hasWork() || mirror.isRunning();
    if (hasWork || owner.isOpen(this)) {
      copy.readOnce(mirror::restore);
      if (copy.isRead()
          && owner.isLinked()
          && !mirror.hasGivenUp()
          && (hasWork || record().ids().exists())) {
        // A snapshot taken around a write could show the prompt either way.
        if (!courier.isCarrying()) {
          mirror.catchUp(courier.wouldStart());
        }
        courier.advance();
      }
    }
    owner.changed(this);
  }

  @Override
  public boolean isClear() {
    return isCurrent() && !mirror.isRunning() && !mirror.isHeldByLostTurn();
  }

  @Override
  public boolean lets(Outgoing message) {
    return owner.lets(message);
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
    mirror.submitted(message, submission);
  }

  /** Whether there is nothing in it worth a place in the list. */
  boolean isBlank() {
    return !record().established() && draft.text().isEmpty() && outbox.messages().isEmpty();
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
        unread);
  }

  ChatView view() {
    Transcript transcript = mirror.transcript();
    return new ChatView(
        record().id(),
        title(),
        draft.text(),
        transcript.history(),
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
        mirror.problem());
  }
}
