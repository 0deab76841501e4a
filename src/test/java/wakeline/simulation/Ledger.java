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
import wakeline.chat.ChatJournal;
import wakeline.chat.Ending;
import wakeline.chat.Outgoing;
import wakeline.chat.Outgoing.State;
import wakeline.chat.TurnResult;

/**
 * Compares what the app says of each message with what the gateway did, as it happens. It follows a
 * message by the identity of its frame, so it can tell two with the same words apart.
 *
 * <p>A chat is <em>haunted</em> once a prompt that the user has written off runs after all. The
 * user was warned of that, and no client can keep such a turn in order or tell it from its twin.
 */
final class Ledger implements ChatJournal {
  private final Gateway gateway;
  private final Map<String, Message> messages = new LinkedHashMap<>();
  private final IdentityHashMap<JsonNode, Message> byFrame = new IdentityHashMap<>();
  private final Map<String, Integer> lastAdmitted = new HashMap<>();
  private final Set<String> haunted = new HashSet<>();
  private int life = 1;
  long faults;

  /** Turns that were given a wrong ending. Each exempts its chat from the later checks. */
  long misreadReruns;

  Ledger(World world) {
    gateway = world.gateway;
    gateway.onAdmit = this::admitted;
    gateway.onResolve = this::resolved;
    world.network.tap(this::written);
  }

  Collection<Message> messages() {
    return messages.values();
  }

  Message message(String id) {
    return messages.get(id);
  }

  Message messageOf(JsonNode submit) {
    return byFrame.get(submit);
  }

  boolean isHaunted(String chatId) {
    return haunted.contains(chatId);
  }

  /** What the app still holds, it reports again at its next launch. */
  void appDied() {
    life++;
    messages.values().forEach(message -> message.left = true);
  }

  @Override
  public void delivery(String chatId, Outgoing outgoing) {
    Message message =
        messages.computeIfAbsent(
            outgoing.id(), _ -> new Message(chatId, outgoing, messages.size()));
    boolean restored = message.left;
    message.left = false;
    message.state = outgoing.state();
    message.everAccepted |= message.state == State.ACCEPTED;
    message.everUnconfirmed |= message.state == State.UNCONFIRMED;
    message.everCutOff |= message.state == State.CUT_OFF;
    Broken.unless(
        message.state != State.UNCONFIRMED || outgoing.submissionId().isEmpty(),
        "asked about a message that has an id",
        message);
    if (restored || isHaunted(chatId)) {
      return;
    }
    switch (message.state) {
      case ACCEPTED -> Broken.unless(message.admissions() > 0, "lost: never arrived", message);
      case UNCONFIRMED ->
          Broken.unless(
              message.enteredAfterFault != faults,
              "asked about a message entered after the cut",
              message);
      case HELD -> Broken.unless(message.discarded, "stopped for no reason", outgoing);
      case REFUSED -> Broken.unless(wasCancelled(message), "refused for no reason", outgoing);
      case WAITING, SENDING, CUT_OFF -> {}
    }
  }

  @Override
  public void left(String chatId, Outgoing outgoing) {
    Message message = messages.get(outgoing.id());
    message.left = true;
    Broken.unless(
        message.discarded
            || isHaunted(chatId)
            || message.writes.stream().anyMatch(it -> it.finishedInLife > 0),
        "left the outbox with no finished turn",
        message);
  }

  @Override
  public void finished(String chatId, TurnResult result) {
    if (isHaunted(chatId)) {
      return;
    }
    Optional<Message> accepted = find(it -> it.chatId.equals(chatId) && it.state == State.ACCEPTED);
    Broken.unless(accepted.isPresent(), "finished a turn that no message began", result);
    Message.Write write =
        accepted.get().writes.stream().filter(it -> it.admitted).toList().getLast();
    Broken.unless(write.finishedInLife != life, "finished twice", result);
    write.finishedInLife = life;
    List<Run> runs =
        gateway.runs().stream().filter(it -> it.submits.stream().anyMatch(write::is)).toList();
    Run run = runs.getLast();
    if (givesUpOnARerun(result, runs)) {
      misreadReruns++;
      haunted.add(chatId);
    } else {
      Broken.unless(agrees(result, run), "finished unlike the gateway's " + run.ending, result);
    }
  }

  /** Only one reply announces that a crashed turn will be rerun. It can be lost, or met by Stop. */
  private boolean givesUpOnARerun(TurnResult result, List<Run> runs) {
    Ending told = result.ending();
    return !gateway.isOld()
        && gateway.rerunsAfterCrash
        && runs.getFirst().ending == Ending.CUT_OFF
        && (told == Ending.CUT_OFF
            || (told != runs.getLast().ending
                && (told == Ending.STOPPED || runs.stream().anyMatch(run -> run.diedInTool))));
  }

  /** Allows for what a gateway keeps no record of, if the end itself was not seen. */
  private boolean agrees(TurnResult result, Run run) {
    Ending told = result.ending();
    return switch (run.ending) {
      case null -> false;
      case ANSWERED ->
          told == Ending.ANSWERED
              && result.reply().endsWith(run.streamed.toString())
              && (run.reruns > 0 || result.reply().length() == run.streamed.length());
      case FAILED -> told == Ending.FAILED || (gateway.isOld() && told != Ending.ANSWERED);
      case STOPPED -> told != Ending.ANSWERED || gateway.isOld();
      case CUT_OFF -> told == Ending.CUT_OFF || run.diedInTool;
    };
  }

  private void written(JsonNode frame) {
    if (frame.path("method").asText().equals("prompt.submit")) {
      String text = frame.at("/params/text").asText();
      Optional<Message> sending = find(it -> it.state == State.SENDING && it.text.equals(text));
      Broken.unless(sending.isPresent(), "wrote a prompt that is not being sent", text);
      sending.get().writes.add(new Message.Write(frame));
      byFrame.put(frame, sending.get());
    }
  }

  private void admitted(JsonNode frame) {
    Message message = byFrame.get(frame);
    Message.Write write =
        message.writes.stream().filter(it -> it.is(frame)).findFirst().orElseThrow();
    write.admitted = true;
    if (write.writtenOff) {
      haunted.add(message.chatId);
    }
    Broken.unless(message.admissions() <= 1 + message.sentAgain, "run twice", message);
    int before = lastAdmitted.getOrDefault(message.chatId, 0);
    Broken.unless(before <= message.position || isHaunted(message.chatId), "reordered", message);
    lastAdmitted.put(message.chatId, message.position);
  }

  private void resolved(JsonNode submit) {
    Message message = byFrame.get(submit);
    Broken.unless(
        message.writes.stream().anyMatch(it -> it.is(submit) && it.writtenOff),
        "let a lost turn go unasked",
        message);
  }

  private boolean wasCancelled(Message message) {
    return gateway.runs().stream()
        .anyMatch(run -> run.cancelled && byFrame.get(run.submits.getFirst()) == message);
  }

  private Optional<Message> find(Predicate<Message> which) {
    return messages.values().stream().filter(it -> !it.left).filter(which).findFirst();
  }
}
