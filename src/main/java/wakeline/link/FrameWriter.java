package wakeline.link;

import static java.nio.charset.StandardCharsets.UTF_8;
import static wakeline.loop.Durations.max;
import static wakeline.loop.Durations.reached;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.IntConsumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import wakeline.loop.Clock;
import wakeline.net.SizeLimits;
import wakeline.net.ws.Dialer;

/**
 * Writes one socket's text frames in order, on the loop.
 *
 * <p>A large frame goes in parts, each followed by a ping whose pong shows that the gateway has
 * read that far. Only about two seconds' worth of parts is ever unconfirmed. So the network's
 * queues stay short at any speed, and neither side's heartbeat waits long behind the frame.
 */
final class FrameWriter {
  private static final Logger LOG = LoggerFactory.getLogger(FrameWriter.class);

  static final int PART_CHARS = 4 << 10;
  static final int MIN_PARTS_AHEAD = 4;
  private static final int MAX_PARTS_AHEAD = 256;
  private static final Duration MIN_RATE_PERIOD = Duration.ofSeconds(2);

  private final Clock clock;
  private final Dialer.Socket socket;
  private final IntConsumer onWrite;
  private final Queue<String> frames = new ArrayDeque<>();

  /** This holds when each of the parts of the last period was confirmed. */
  private final Queue<Duration> recentConfirmations = new ArrayDeque<>();

  /** This is long enough for the window to grow, even if a round trip takes seconds. */
  private Duration ratePeriod = MIN_RATE_PERIOD;

  private Duration firstPartWrittenAt = Duration.ZERO;
  private int charsWritten;
  private long partsWritten;
  private long partsConfirmed;

  /** The callback gets the size in bytes of each frame or part, after it has been written. */
  FrameWriter(Clock clock, Dialer.Socket socket, IntConsumer onWrite) {
    this.clock = clock;
    this.socket = socket;
    this.onWrite = onWrite;
  }

  /** Returns whether a frame is waiting to be written, in whole or in part. */
  boolean isBusy() {
    return !frames.isEmpty();
  }

  long partsConfirmed() {
    return partsConfirmed;
  }

  /** Writes or queues a frame, or returns false if no byte of it will ever be written. */
  boolean send(String frame) {
    if (!isBusy() && frame.length() <= PART_CHARS) {
      return writeWhole(frame);
    }
    long queuedChars = frames.stream().mapToLong(String::length).sum();
    if (queuedChars + frame.length() > SizeLimits.MAX_QUEUED_CHARS) {
      LOG.warn("refused a frame: the socket's send queue is full");
      return false;
    }
    frames.add(frame);
    writeQueued();
    return true;
  }

  /**
   * Returns whether the pong confirms a part. The pings of parts count down from -1, which keeps
   * them apart from the link's own. A gateway may answer only the last of several.
   */
  boolean onPong(long number) {
    long part = -number;
    if (part <= partsConfirmed || part > partsWritten) {
      return false;
    }
    if (partsConfirmed == 0) {
      ratePeriod = max(MIN_RATE_PERIOD, clock.elapsed().minus(firstPartWrittenAt).multipliedBy(2));
    }
    for (; partsConfirmed < part; partsConfirmed++) {
      recentConfirmations.add(clock.elapsed());
    }
    writeQueued();
    return true;
  }

  private void writeQueued() {
    Duration now = clock.elapsed();
    while (recentConfirmations.size() > MAX_PARTS_AHEAD
        || (!recentConfirmations.isEmpty()
            && reached(now, recentConfirmations.element().plus(ratePeriod)))) {
      recentConfirmations.remove();
    }
    int partsAhead = Math.max(MIN_PARTS_AHEAD, recentConfirmations.size());
    // A socket that refuses a write here has closed, and reports that by itself.
    while (isBusy() && partsWritten - partsConfirmed < partsAhead) {
      if (frames.element().length() <= PART_CHARS) {
        writeWhole(frames.remove());
      } else {
        writePart(frames.element());
      }
    }
  }

  private boolean writeWhole(String frame) {
    boolean written = socket.send(frame);
    if (written) {
      onWrite.accept(frame.getBytes(UTF_8).length);
    }
    return written;
  }

  private void writePart(String frame) {
    int end = Math.min(charsWritten + PART_CHARS, frame.length());
    if (end < frame.length() && Character.isHighSurrogate(frame.charAt(end - 1))) {
      end--;
    }
    String part = frame.substring(charsWritten, end);
    boolean last = end == frame.length();
    charsWritten = last ? 0 : end;
    if (last) {
      frames.remove();
    }
    if (partsWritten == 0) {
      firstPartWrittenAt = clock.elapsed();
    }
    socket.sendPart(part, last);
    partsWritten++;
    socket.ping(-partsWritten);
    onWrite.accept(part.getBytes(UTF_8).length);
  }
}
