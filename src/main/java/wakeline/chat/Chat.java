package wakeline.chat;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import wakeline.chat.Overview.AwayItem;
import wakeline.link.Outcome;
import wakeline.store.Commit;

/**
 * One chat: routes events and snapshots to its parts, and after any change lets {@link #changed}
 * work out what to do next. It is attached only while it is on screen or has work in hand, because
 * on old Hermes attaching takes the chat away from any other client.
 */
final class Chat implements Courier.Route {
  private static final int TITLE_LENGTH = 60;

  /** The list that the chat belongs to. */
  interface Owner {
    boolean isLinked();

    boolean isOpen(Chat chat);

    void changed(Chat chat);

    void missed(AwayItem item);
  }

  private enum Cache {
    UNREAD,
    READING,
    READ
  }

  private final ChatServices services;
  private final Owner owner;
  private final RemoteChat remote;
  private final Transcript transcript = new Transcript();
  private final Draft draft;
  private final Outbox outbox;
  private final Courier courier;
  private final Inquest inquest;
  private final Requests requests;
  private final Follower follower;
  private final Absence absence;

  private ChatRecord record;
  private Cache cache = Cache.UNREAD;
  private boolean gatewayBusy;
  private boolean givenUp;
  private String problem = "";

  Chat(ChatServices services, Owner owner, ChatStore.SavedChat saved) {
    this.services = services;
    this.owner = owner;
    record = saved.chat();
    remote = services.gateway().chat(this::happened);
    draft =
        new Draft(services.loop(), saved.draft(), text -> services.store().saveDraft(record, text));
    outbox = new Outbox(services, this::record, saved.outbox(), this::changed);
    courier = new Courier(services, remote, outbox, this);
    inquest = new Inquest(services.loop(), outbox);
    requests =
        new Requests(
            services.gateway(),
            remote,
            it -> services.journal().asked(record.id(), it),
            this::changed);
    follower = new Follower(services.loop(), remote, this::changed);
    absence =
        new Absence(
            services.loop(), kind -> owner.missed(new AwayItem(record.id(), record.title(), kind)));
  }

  ChatRecord record() {
    return record;
  }

  Draft draft() {
    return draft;
  }

  Outbox outbox() {
    return outbox;
  }

  Requests requests() {
    return requests;
  }

  boolean isRunning() {
    return gatewayBusy || transcript.turn().isPresent();
  }

  /** Looks afresh, even at a chat that could not be attached: the user has asked for it. */
  void refresh() {
    givenUp = false;
    follower.invalidate();
    changed();
  }

  void linkChanged() {
    absence.linkLost();
    follower.expectNothing();
    follower.invalidate();
    changed();
  }

  void send(String text, Consumer<Commit<Outgoing>> done) {
    record = record.touched(services.loop().wall());
    if (record.title().isEmpty()) {
      String line = text.strip().lines().findFirst().orElse("");
      int length = Math.min(TITLE_LENGTH, line.codePointCount(0, line.length()));
      record = record.titled(line.substring(0, line.offsetByCodePoints(0, length)));
    }
    if (givenUp) {
      refresh();
    }
    // Saved first, or a save that is still due would bring the sent text back as a draft.
    draft.flush();
    outbox.add(
        text,
        commit -> {
          if (commit instanceof Commit.Done) {
            draft.sent(text);
            changed();
          }
          done.accept(commit);
        });
  }

  void stop(Consumer<Outcome<Boolean>> done) {
    remote.interrupt(
        outcome -> {
          // A turn that is stopped before its agent is ready ends with no event.
          refresh();
          done.accept(outcome);
        });
  }

  void retitle(String title) {
    if (!title.isEmpty()) {
      update(record.titled(title));
    }
  }

  @Override
  public void changed() {
    boolean hasWork = outbox.hasWork() || isRunning();
    if (hasWork || owner.isOpen(this)) {
      if (cache == Cache.UNREAD) {
        readCache();
      }
      if (cache == Cache.READ
          && owner.isLinked()
          && !givenUp
          && (hasWork || record.ids().exists())) {
        work();
      }
    }
    owner.changed(this);
  }

  private void work() {
    if (courier.wouldStart()) {
      follower.doubtIfOld();
    }
    // A snapshot taken around a write could show the prompt either way.
    if (!courier.isCarrying() && follower.beginFetch()) {
      remote.attach(record.ids(), this::attached);
    }
    courier.advance();
  }

  private void readCache() {
    cache = Cache.READING;
    services
        .store()
        .loadHistory(
            record.id(),
            commit -> {
              cache = Cache.READ;
              switch (commit) {
                case Commit.Done(List<Entry> history) -> transcript.restore(history);
                case Commit.Failed(String reason) -> problem = reason;
              }
              changed();
            });
  }

  private void happened(TurnEvent event) {
    absence.heard();
    String liveId = record.ids().live();
    switch (event) {
      case TurnEvent.Started _ -> {
        transcript.follow(liveId);
        requests.forgetClosed();
        follower.overtaken();
      }
      case TurnEvent.Text(String text) -> streaming().ifPresent(turn -> turn.append(text));
      case TurnEvent.ToolUsed(Entry.Tool tool) ->
          streaming().ifPresent(turn -> turn.toolUsed(tool));
      case TurnEvent.Ended ended -> {
        // With no turn followed, a snapshot has already told of this end.
        streaming().ifPresent(turn -> turn.end(ended));
        follower.invalidate();
      }
      case TurnEvent.Problem(String text) -> {
        transcript.turn().ifPresentOrElse(turn -> turn.report(text), () -> problem = text);
        transcript.turn().ifPresent(_ -> follower.invalidate());
      }
      case TurnEvent.Asked(Request request) -> {
        requests.ask(request);
        follower.overtaken();
      }
      case TurnEvent.Withdrawn(String id, boolean expired) -> {
        if (requests.withdraw(id, expired)) {
          absence.missed(AwayItem.Kind.EXPIRED);
        }
        follower.overtaken();
      }
      case TurnEvent.Moved(String storedId) ->
          update(record.withIds(new ChatIds(storedId, liveId)));
      case TurnEvent.Titled(String title) -> retitle(title);
    }
    streaming().ifPresent(_ -> follower.expectEvents());
    changed();
  }

  /**
   * The turn that events belong to. One that follows an ended turn is left to the next snapshot.
   */
  private Optional<Turn> streaming() {
    return transcript.turn().filter(turn -> !turn.hasEnded());
  }

  private void attached(RemoteChat.Attachment attachment) {
    switch (attachment) {
      case RemoteChat.Attached attached -> {
        problem = "";
        update(record.withIds(attached.snapshot().ids()));
        if (follower.fetched(attached.unbroken())) {
          apply(attached.snapshot());
        }
        attached.since().forEach(this::happened);
      }
      case RemoteChat.Gone _ -> gone();
      case RemoteChat.Postponed(String reason) -> {
        problem = reason;
        follower.failed();
      }
      case RemoteChat.Impossible(String reason) -> {
        problem = reason;
        givenUp = true;
        outbox.refuseWaiting(reason);
        follower.failed();
      }
    }
    changed();
  }

  private void apply(Snapshot snapshot) {
    List<Entry> before = transcript.history();
    boolean broken = follower.takeBroken();
    Optional<Outgoing> accepted = inquest.look(snapshot);
    if (accepted.isPresent() || !snapshot.history().isEmpty()) {
      update(record.asEstablished());
    }
    // Its turn may have begun, and even ended, with no event seen. One that is queued has not.
    accepted.filter(it -> !Mark.holds(snapshot.queued(), it.text())).ifPresent(transcript::follow);
    Optional<TurnResult> result = transcript.reconcile(snapshot, !broken);
    gatewayBusy = snapshot.running();
    if (requests.reconcile(snapshot.requests()) > 0) {
      absence.missed(AwayItem.Kind.EXPIRED);
    }
    saveHistory(before);
    result.ifPresent(
        it -> {
          services.journal().finished(record.id(), it);
          absence.finished(it.ending());
          inquest.turnOver(it, snapshot);
        });
    absence.caughtUp();
    if (inquest.isOpen() || !transcript.isSettled()) {
      follower.pollLater();
    }
    if (!isRunning()) {
      follower.expectNothing();
    } else if (broken || result.isPresent()) {
      follower.expectEvents();
    }
  }

  private void gone() {
    follower.failed();
    inquest.chatGone(record.established());
    transcript.abandon().ifPresent(result -> services.journal().finished(record.id(), result));
    requests.reconcile(List.of());
    gatewayBusy = false;
    if (record.established()) {
      problem = "The gateway no longer has this chat. This is the copy on this computer.";
      givenUp = true;
    } else {
      update(record.withIds(ChatIds.NONE));
    }
  }

  private void saveHistory(List<Entry> before) {
    List<Entry> after = transcript.history();
    if (!after.equals(before)) {
      int same = 0;
      while (same < Math.min(before.size(), after.size())
          && before.get(same).equals(after.get(same))) {
        same++;
      }
      services.store().saveHistory(record, after, same);
    }
  }

  private void update(ChatRecord next) {
    if (!next.equals(record)) {
      record = next;
      services.store().saveChat(next);
    }
  }

  @Override
  public boolean isClear() {
    return owner.isLinked() && follower.isCurrent() && !isRunning();
  }

  @Override
  public Outgoing stamp(Outgoing message) {
    return message.sending(Mark.of(transcript.history()), record.ids().live());
  }

  @Override
  public void submitted(Outgoing message, RemoteChat.Submission submission) {
    if (submission instanceof RemoteChat.Accepted) {
      record = record.asEstablished();
    }
    if (submission instanceof RemoteChat.Accepted(boolean queued) && !queued) {
      transcript.follow(message);
      follower.expectEvents();
    } else {
      follower.invalidate();
    }
  }

  /** Whether there is nothing in it worth a place in the list. */
  boolean isBlank() {
    return !record.established() && draft.text().isEmpty() && outbox.messages().isEmpty();
  }

  Overview.Row row() {
    List<Outgoing> messages = outbox.messages();
    boolean needsUser =
        requests.anyWaits() || messages.stream().anyMatch(it -> it.state().needsUser());
    return new Overview.Row(
        record.id(),
        record.title(),
        record.activeAt(),
        needsUser
            ? Overview.Activity.NEEDS_USER
            : isRunning() ? Overview.Activity.RUNNING : Overview.Activity.IDLE,
        (int) messages.stream().filter(it -> it.state().isUnsent()).count());
  }

  ChatView view() {
    return new ChatView(
        record.id(),
        record.title(),
        draft.text(),
        transcript.history(),
        transcript
            .turn()
            .map(turn -> new ChatView.Running(turn.prompt(), turn.entries(), turn.hasGap()))
            .orElse(null),
        transcript.lastResult().orElse(null),
        outbox.messages(),
        requests.cards(),
        cache != Cache.READ
            || (record.established() && transcript.history().isEmpty() && !follower.isCurrent()),
        problem);
  }
}
