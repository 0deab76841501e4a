package wakeline.simulation;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import wakeline.chat.model.OutboxMessage;

/** One message as the checks know it, over all of the app's lives. */
final class TrackedMessage {
  /** One time that the message was written to a socket. */
  static final class Write {
    private final JsonNode frame;
    boolean admitted;

    /** The user has since said Send again or Discard. */
    boolean abandoned;

    /** The life of the app that last reported its turn finished, or 0. */
    int finishedInLaunch;

    Write(JsonNode frame) {
      this.frame = frame;
    }

    /** Empty on a gateway that has no such thing. */
    String submissionId() {
      return frame.at("/params/submission_id").asText();
    }

    // Two lives of the app can write equal frames for different messages.
    @SuppressWarnings("ReferenceEquality")
    boolean is(JsonNode written) {
      return written == frame;
    }
  }

  final String id;
  final String chatId;
  final String text;
  final int position;
  final List<Write> writes = new ArrayList<>();
  OutboxMessage.State state;
  boolean left;
  boolean discarded;
  boolean everAccepted;
  boolean everUnconfirmed;

  /** Whether its chat has been undone or compacted since the message before it was sent. */
  boolean rewritten;

  int timesSeenUnconfirmed;

  boolean everCutOff;
  int sentAgain;

  /** The count of faults at Enter, if the link was cut then; else negative. */
  long enteredAfterFault = -1;

  TrackedMessage(String chatId, OutboxMessage message, int position) {
    this.id = message.id();
    this.chatId = chatId;
    this.text = message.text();
    this.position = position;
  }

  long admissions() {
    return writes.stream().filter(write -> write.admitted).count();
  }

  /** Whether the gateway took the attempt that the user still counts on. */
  boolean hasArrived() {
    return writes.stream().anyMatch(write -> write.admitted && !write.abandoned);
  }

  boolean wasRepeated() {
    List<String> ids =
        writes.stream().map(Write::submissionId).filter(it -> !it.isEmpty()).toList();
    return ids.stream().distinct().count() < ids.size();
  }

  void abandon() {
    writes.forEach(write -> write.abandoned = true);
  }

  @Override
  public String toString() {
    return "message %d “%s” (%s)".formatted(position, text, state);
  }
}
