package wakeline.chat;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import wakeline.chat.Overview.AwayItem;
import wakeline.link.CallResult;
import wakeline.store.Commit;

/** Keeps our picture of one chat equal to the gateway's, from its events and its snapshots. */
final class Mirror {
  private final ChatServices services;
  private final LocalCopy copy;
  private final Outbox outbox;
  private final Runnable changed;
  private final RemoteChat remote;
  private final Transcript transcript = new Transcript();
  private final Inquest inquest;
  private final LostTurn lostTurn;
  private final Requests requests;
  private final Follower follower;
  private final Absence absence;
  private boolean gatewayBusy;
  private boolean givenUp;
  private String problem = "";

  /** Outlasts snapshots, unlike a problem, and is shown until the user next acts on the chat. */
  private String notice = "";

  Mirror(
      ChatServices services,
      LocalCopy copy,
      Outbox outbox,
      Consumer<AwayItem.Kind> missed,
      Runnable changed) {
    this.services = services;
    this.copy = copy;
    this.outbox = outbox;
    this.changed = changed;
    remote = services.gateway().chat(this::happened);
    inquest = new Inquest(services.loop(), outbox);
    lostTurn = new LostTurn(remote, outbox);
    requests =
        new Requests(
            services.gateway(),
            remote,
            it -> services.journal().asked(copy.record().id(), it),
            it -> services.journal().answerFailed(copy.record().id(), it),
            changed);
    follower = new Follower(services.loop(), remote, changed);
    absence = new Absence(services.loop(), missed);
  }

  RemoteChat remote() {
    return remote;
  }

  Transcript transcript() {
    return transcript;
  }

  Requests requests() {
    return requests;
  }

  String problem() {
    return problem.isEmpty() ? notice : problem;
  }

  boolean isRunning() {
    return gatewayBusy || transcript.turn().isPresent();
  }

  boolean isHeldByLostTurn() {
    return lostTurn.holdsChat();
  }

  boolean isCurrent() {
    return follower.isCurrent();
  }

  /** Whether the chat cannot be attached, so that only the user's asking brings another try. */
  boolean hasGivenUp() {
    return givenUp;
  }

  void restore(Commit<List<Entry>> cached) {
    switch (cached) {
      case Commit.Done(List<Entry> history) -> transcript.restore(history);
      case Commit.Failed(String reason) -> problem = reason;
    }
    changed.run();
  }

  void refresh() {
    notice = "";
    givenUp = false;
    follower.invalidate();
    changed.run();
  }

  /** Has the next {@link #catchUp} fetch a snapshot. */
  void invalidate() {
    follower.invalidate();
  }

  void linkChanged() {
    absence.linkLost();
    follower.expectNothing();
    follower.invalidate();
    changed.run();
  }

  /** Fetches a snapshot if one is needed; a message that is about to go needs a recent one. */
  void catchUp(boolean aboutToSend) {
    if (aboutToSend && follower.isTooOldToSendOn()) {
      follower.invalidate();
      // Only a ping can show that the link is dead, so it does not wait for the snapshot.
      services.gateway().prove(_ -> {});
    }
    if (follower.beginFetch()) {
      if (!remote.hearsEverything()) {
        // Attaching may take the stream back from another socket, somewhere further on.
        transcript.turn().ifPresent(Turn::loseThread);
      }
      remote.attach(copy.record().id(), copy.record().ids(), this::attached);
    } else if (follower.isCurrent()) {
      lostTurn.passOnDecision(follower::pollLater);
    }
  }

  void stop(Consumer<CallResult<Boolean>> done) {
    Optional<Turn> turn = transcript.turn();
    turn.ifPresent(it -> it.stopAsked(true));
    remote.interrupt(
        outcome -> {
          if (outcome instanceof CallResult.NeverSent) {
            turn.ifPresent(it -> it.stopAsked(false));
          }
          // A turn that is stopped before its agent is ready ends with no event.
          refresh();
          done.accept(outcome);
        });
  }

  void submitted(Outgoing message, RemoteChat.Submission submission) {
    notice = "";
    if (submission instanceof RemoteChat.Accepted(boolean queued) && !queued) {
      transcript.follow(message);
      follower.expectEvents();
    } else {
      follower.invalidate();
    }
  }

  private void happened(TurnEvent event) {
    absence.heard();
    switch (event) {
      case TurnEvent.Started _ -> started();
      case TurnEvent.Text(String text) -> streaming().ifPresent(turn -> turn.append(text));
      case TurnEvent.Thought(String text) ->
          streaming().ifPresent(turn -> turn.think(text, services.loop().elapsed()));
      case TurnEvent.Used(Usage usage) -> copy.used(usage);
      case TurnEvent.ToolUsed(Entry.Tool tool) ->
          streaming().ifPresent(turn -> turn.toolUsed(tool));
      case TurnEvent.Ended ended -> {
        // With no turn followed, a snapshot has already told of this end.
        streaming().ifPresent(turn -> turn.end(ended));
        copy.used(ended.usage());
        follower.invalidate();
      }
      case TurnEvent.Status(String text) -> streaming().ifPresent(turn -> turn.note(text));
      case TurnEvent.Stopping(String reason) ->
          streaming().ifPresent(turn -> turn.stopBecause(reason));
      case TurnEvent.LostCallChanged _ -> {}
      case TurnEvent.Gap _ -> streaming().ifPresent(Turn::missEvents);
      case TurnEvent.Changed _ -> follower.invalidate();
      case TurnEvent.ModelUnchanged(String sentence) -> {
        notice = sentence;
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
          copy.save(copy.record().withIds(new ChatIds(storedId, copy.record().ids().live())));
      case TurnEvent.Titled(String title) -> copy.retitle(title);
    }
    streaming().ifPresent(_ -> follower.expectEvents());
    changed.run();
  }

  private void started() {
    Turn turn = transcript.follow(copy.record().ids().live());
    requests.forgetClosed();
    if (turn.isUnbegun()) {
      follower.overtaken();
    } else {
      // This is a later turn or a rerun, and only a snapshot can tell which.
      turn.loseThread();
      follower.invalidate();
    }
  }

  /**
   * The turn that events belong to. One that follows an ended turn is left to the next snapshot.
   */
  private Optional<Turn> streaming() {
    return transcript.turn().filter(turn -> !turn.hasEnded());
  }

  private void attached(RemoteChat.Attachment attachment) {
    switch (attachment) {
      case RemoteChat.Attached(Snapshot snapshot) -> {
        problem = "";
        copy.save(copy.record().withIds(snapshot.ids()));
        if (follower.fetched()) {
          apply(snapshot);
        }
      }
      case RemoteChat.Gone _ -> gone();
      case RemoteChat.Postponed(String reason) -> {
        problem = reason;
        follower.failed();
      }
      case RemoteChat.Impossible(String reason) -> {
        giveUp(reason);
        outbox.refuseWaiting(reason);
        follower.failed();
      }
    }
    changed.run();
  }

  private void apply(Snapshot snapshot) {
    List<Entry> before = transcript.history();
    Optional<Outgoing> accepted = inquest.look(snapshot);
    if (inquest.awaitsReceipt(snapshot) && transcript.turn().isPresent()) {
      // Ended now, the turn would be reported twice: as someone else's, and then as ours.
      return;
    }
    if (accepted.isPresent() || !snapshot.history().isEmpty()) {
      copy.save(copy.record().establishedBy(accepted.map(Outgoing::text).orElse("")));
    }
    // Its turn may have begun, and even ended, with no event seen. One that is queued has not.
    accepted.filter(it -> !it.isQueuedIn(snapshot)).ifPresent(transcript::join);
    Optional<TurnResult> result = transcript.reconcile(snapshot);
    gatewayBusy = snapshot.running();
    if (requests.reconcile(lostTurn.look(snapshot)) > 0) {
      absence.missed(AwayItem.Kind.EXPIRED);
    }
    copy.saveHistory(before, transcript.history());
    copy.used(snapshot.usage());
    result.ifPresent(
        it -> {
          finished(it);
          inquest.turnOver(it, snapshot);
          follower.expectNothing();
        });
    absence.caughtUp();
    if (inquest.isOpen() || !transcript.isSettled() || (outbox.hasAccepted() && !isRunning())) {
      follower.pollLater();
    }
    if (isRunning()) {
      follower.keepWatch();
    } else {
      follower.expectNothing();
    }
  }

  private void finished(TurnResult result) {
    services.journal().finished(copy.record().id(), result);
    absence.finished(result);
  }

  private void giveUp(String reason) {
    problem = reason;
    givenUp = true;
    services.journal().unavailable(copy.record().id());
  }

  private void gone() {
    follower.failed();
    follower.expectNothing();
    transcript.abandon().ifPresent(this::finished);
    inquest.chatGone(copy.record().established(), remote.keepsReceipts());
    requests.reconcile(List.of());
    gatewayBusy = false;
    if (copy.record().established()) {
      giveUp("The gateway no longer has this chat. This is the copy on this computer.");
    } else {
      copy.save(copy.record().withIds(ChatIds.NONE));
    }
  }
}
