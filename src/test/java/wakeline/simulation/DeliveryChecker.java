package wakeline.simulation;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.OutboxMessage.State;
import wakeline.chat.model.TurnEnding;
import wakeline.chat.model.TurnResult;
import wakeline.chat.port.ChatListener;
import wakeline.simulation.gateway.CanonicalProcess;
import wakeline.simulation.gateway.SimulatedGateway;
import wakeline.simulation.gateway.StoredChat;
import wakeline.simulation.gateway.TurnRecord;

/**
 * Compares what the app says of each message with what the gateway did, as it happens. It follows a
 * message by the identity of its frame, so it can tell two with the same words apart.
 *
 * <p>A chat is <em>unchecked</em> once a prompt that the user has abandoned runs after all, or a
 * rerun is misread. No client can keep such a turn in order or tell it from one with the same text.
 */
final class DeliveryChecker implements ChatListener {
  private static final int MAX_TIMES_UNCONFIRMED = 60;

  private final SimulatedGateway gateway;
  private final Excuses excuses;
  private final Map<String, TrackedMessage> messages = new LinkedHashMap<>();
  private final IdentityHashMap<JsonNode, TrackedMessage> byFrame = new IdentityHashMap<>();
  private final Map<String, Integer> lastAdmitted = new HashMap<>();
  private final Set<String> uncheckedChats = new HashSet<>();
  private final Set<String> rewrittenChats = new HashSet<>();
  private int launchNumber = 1;
  long faults;

  DeliveryChecker(SimulatedWorld world, Excuses excuses) {
    this.excuses = excuses;
    gateway = world.gateway;
    gateway.onAdmit = this::admitted;
    gateway.onResolve = this::resolved;
    world.network.tap(this::written);
  }

  Collection<TrackedMessage> messages() {
    return messages.values();
  }

  TrackedMessage message(String id) {
    return messages.get(id);
  }

  TrackedMessage messageOf(JsonNode submit) {
    return byFrame.get(submit);
  }

  /** Excuses a failed check on this subject if its chat is unchecked. */
  boolean excuseIfUnchecked(String chatId, Object subject) {
    return excuses.excuse(uncheckedChats.contains(chatId), Excuse.UNCHECKED_FAILURE, subject);
  }

  /**
   * An undo or a compaction may remove the evidence of the messages that are on their way, or the
   * row after which the next one is looked for.
   */
  void rewritten(StoredChat chat) {
    Set<String> senders = sendersOf(chat).collect(Collectors.toSet());
    rewrittenChats.addAll(senders);
    messages.values().forEach(it -> it.rewritten |= senders.contains(it.chatId));
  }

  /**
   * Returns whether the user is to decide on a message that has arrived, because a rewrite may have
   * hidden it for good, or a Stop has dropped it from the queue. That happens only once the gateway
   * is idle and the app has had time to look.
   */
  boolean givesUpOn(TrackedMessage message) {
    return (message.rewritten
            || gateway.droppedByStop.stream().map(byFrame::get).anyMatch(message::equals))
        && !gateway.process().isBusy()
        && ++message.timesSeenUnconfirmed > MAX_TIMES_UNCONFIRMED
        && excuses.excuse(
            true, message.rewritten ? Excuse.REWRITTEN : Excuse.DROPPED_FROM_QUEUE, message);
  }

  /** Returns the app's id of the chat for each of its prompts that ran there. */
  Stream<String> sendersOf(StoredChat chat) {
    return chat.runs.stream()
        .flatMap(run -> run.submits.stream())
        .filter(byFrame::containsKey)
        .map(frame -> byFrame.get(frame).chatId);
  }

  /** What the app still holds, it reports again at its next launch. */
  void appDied() {
    launchNumber++;
    messages.values().forEach(message -> message.left = true);
  }

  @Override
  public void onMessageChanged(String chatId, OutboxMessage outboxMessage) {
    TrackedMessage message =
        messages.computeIfAbsent(
            outboxMessage.id(), _ -> new TrackedMessage(chatId, outboxMessage, messages.size()));

    message.left = false;
    message.state = outboxMessage.state();
    message.everAccepted |= message.state == State.ACCEPTED;
    message.everUnconfirmed |= message.state == State.UNCONFIRMED;
    message.everCutOff |= message.state == State.CUT_OFF;
    InvariantViolation.check(
        message.state != State.UNCONFIRMED || outboxMessage.submissionId().isEmpty(),
        "asked about a message that has an id",
        message);
    switch (message.state) {
      case ACCEPTED -> check(message.admissions() > 0, "lost: never arrived", message);
      case UNCONFIRMED -> {
        boolean laterFault = message.enteredAfterFault != faults;
        check(
            message.enteredAfterFault < 0
                || excuses.excuse(laterFault, Excuse.ASKED_AFTER_LATER_FAULT, message)
                || excuses.excuse(message.rewritten, Excuse.REWRITTEN, message),
            "asked about a message entered after the cut",
            message);
      }
      case HELD ->
          check(message.discarded, "stopped for no reason: " + outboxMessage.reason(), message);
      case REFUSED ->
          check(
              wasCancelled(message) || excuses.excuse(message.rewritten, Excuse.REWRITTEN, message),
              "refused for no reason: " + outboxMessage.reason(),
              message);
      case WAITING, SENDING, CUT_OFF -> {}
    }
  }

  @Override
  public void onMessageRemoved(String chatId, OutboxMessage outboxMessage) {
    TrackedMessage message = messages.get(outboxMessage.id());
    message.left = true;
    check(
        message.discarded || message.writes.stream().anyMatch(it -> it.finishedInLaunch > 0),
        "left the outbox with no finished turn",
        message);
  }

  @Override
  public void onTurnEnded(String chatId, TurnResult result) {
    Optional<TrackedMessage> accepted =
        find(it -> it.chatId.equals(chatId) && it.state == State.ACCEPTED);
    Optional<TrackedMessage> notFound =
        find(it -> it.chatId.equals(chatId) && it.rewritten && it.state.isInDoubt());
    if (isOthers(result) || excuses.excuse(notFound.isPresent(), Excuse.REWRITTEN, notFound)) {
      return;
    }
    if (excuses.excuse(uncheckedChats.contains(chatId), Excuse.UNCHECKED_TURN, new Object())) {
      accepted.ifPresent(it -> it.writes.forEach(write -> write.finishedInLaunch = launchNumber));
      return;
    }
    InvariantViolation.check(accepted.isPresent(), "finished a turn that no message began", result);
    TrackedMessage.Write write =
        accepted.get().writes.stream().filter(it -> it.admitted).toList().getLast();
    InvariantViolation.check(
        write.finishedInLaunch == 0
            || excuses.excuse(write.finishedInLaunch != launchNumber, Excuse.REPORTED_AGAIN, write),
        "finished twice",
        result);
    write.finishedInLaunch = launchNumber;
    List<TurnRecord> runs =
        gateway.runs().stream().filter(it -> it.submits.stream().anyMatch(write::is)).toList();
    if (runs.isEmpty()) {
      // The prompt waited behind another client's turn, and a crash emptied the queue.
      InvariantViolation.check(
          result.ending() == TurnEnding.CUT_OFF
              || excuses.excuse(
                  result.ending() == TurnEnding.UNKNOWN, Excuse.UNKNOWN_ENDING, write),
          "finished a turn that never began",
          result);
      return;
    }
    TurnRecord run = runs.getLast();
    if (excuses.excuse(givesUpOnARerun(result, runs), Excuse.MISREAD_RERUN, write)) {
      uncheckedChats.add(chatId);
    } else {
      InvariantViolation.check(
          agrees(result, run)
              || ((result.ending() != TurnEnding.ANSWERED || run.ending == TurnEnding.ANSWERED)
                  && excuses.excuse(accepted.get().rewritten, Excuse.REWRITTEN, accepted.get())),
          "finished unlike the gateway's " + run.ending,
          result);
    }
  }

  /** The app learns another client's prompt only if it attaches while that turn runs. */
  private boolean isOthers(TurnResult result) {
    return result.prompt().equals(OtherClient.PROMPT)
        || (result.prompt().isEmpty()
            && gateway.runs().stream().anyMatch(run -> run.prompt.equals(OtherClient.PROMPT)));
  }

  /** Only one reply announces that a crashed turn will be rerun. It can be lost, or met by Stop. */
  private boolean givesUpOnARerun(TurnResult result, List<TurnRecord> runs) {
    TurnEnding reported = result.ending();
    return !gateway.isOld()
        && gateway.rerunsAfterCrash
        && runs.getFirst().ending == TurnEnding.CUT_OFF
        && (reported == TurnEnding.CUT_OFF
            || (reported != runs.getLast().ending
                && (reported == TurnEnding.STOPPED
                    || runs.stream().anyMatch(run -> run.diedInTool))));
  }

  /** Allows for what a gateway keeps no record of, if the end itself was not seen. */
  private boolean agrees(TurnResult result, TurnRecord run) {
    TurnEnding reported = result.ending();
    if (reported == run.ending) {
      String streamed = run.streamed.toString();
      return reported != TurnEnding.ANSWERED
          || result.reply().equals(streamed)
          || excuses.excuse(
              run.reruns > 0 && result.reply().endsWith(streamed), Excuse.RERUN_REPLY_PREFIX, run);
    }
    if (reported == TurnEnding.UNKNOWN) {
      // The canonical listener serves no finish reasons, and the others serve one for each answer.
      boolean unrecorded =
          run.ending != TurnEnding.ANSWERED || gateway.process() instanceof CanonicalProcess;
      return excuses.excuse(run.ending != null && unrecorded, Excuse.UNKNOWN_ENDING, run);
    }
    if (reported == TurnEnding.ANSWERED) {
      return false;
    }
    return switch (run.ending) {
      case null -> false;
      case ANSWERED, UNKNOWN -> false;
      case FAILED -> excuses.excuse(gateway.isOld(), Excuse.MISREAD_FAILURE, run);
      case STOPPED -> excuses.excuse(true, Excuse.MISREAD_STOP, run);
      case CUT_OFF -> excuses.excuse(run.diedInTool, Excuse.MISREAD_CRASH, run);
    };
  }

  private void check(boolean holds, String failure, TrackedMessage message) {
    InvariantViolation.check(holds || excuseIfUnchecked(message.chatId, message), failure, message);
  }

  private void written(JsonNode frame) {
    if (frame.path("method").asText().equals("prompt.submit")) {
      String text = frame.at("/params/text").asText();
      Optional<TrackedMessage> sending =
          find(it -> it.state == State.SENDING && it.text.equals(text));
      InvariantViolation.check(sending.isPresent(), "wrote a prompt that is not being sent", text);
      sending.get().writes.add(new TrackedMessage.Write(frame));
      byFrame.put(frame, sending.get());
      sending.get().rewritten |= rewrittenChats.remove(sending.get().chatId);
    }
  }

  private void admitted(JsonNode frame) {
    TrackedMessage message = byFrame.get(frame);
    if (message == null) {
      return;
    }
    TrackedMessage.Write write =
        message.writes.stream().filter(it -> it.is(frame)).findFirst().orElseThrow();
    write.admitted = true;
    if (excuses.excuse(write.abandoned, Excuse.ABANDONED_PROMPT_RAN, write)) {
      uncheckedChats.add(message.chatId);
    }
    InvariantViolation.check(message.admissions() <= 1 + message.sentAgain, "run twice", message);
    int before = lastAdmitted.getOrDefault(message.chatId, 0);
    check(before <= message.position, "reordered", message);
    lastAdmitted.put(message.chatId, message.position);
  }

  private void resolved(JsonNode submit) {
    TrackedMessage message = byFrame.get(submit);
    InvariantViolation.check(
        message == null || message.writes.stream().anyMatch(it -> it.is(submit) && it.abandoned),
        "let a lost turn go unasked",
        message);
  }

  private boolean wasCancelled(TrackedMessage message) {
    return gateway.runs().stream()
        .anyMatch(run -> run.cancelled && byFrame.get(run.submits.getFirst()) == message);
  }

  private Optional<TrackedMessage> find(Predicate<TrackedMessage> which) {
    return messages.values().stream().filter(it -> !it.left).filter(which).findFirst();
  }
}
