package wakeline.link;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.java_websocket.drafts.Draft;
import org.java_websocket.drafts.Draft_6455;
import org.java_websocket.exceptions.InvalidDataException;
import org.java_websocket.exceptions.InvalidHandshakeException;
import org.java_websocket.exceptions.LimitExceededException;
import org.java_websocket.framing.DataFrame;
import org.java_websocket.framing.Framedata;
import org.java_websocket.handshake.Handshakedata;
import org.java_websocket.protocols.IProtocol;

/** RFC 6455 with our frame limit, telling two things that Java-WebSocket keeps to itself. */
final class WatchedDraft extends Draft_6455 {
  static final int NOT_HTTP = -1;
  private static final int HEADER_BYTES = 256 << 10;
  private static final String SAMPLE = "HTTP/1.1 101";
  private static final Pattern STATUS_LINE = Pattern.compile("HTTP/1\\.\\d (\\d{3})");

  private final List<String> subprotocols;
  private final IntConsumer upgradeStatus;
  private final Runnable partOfFrame;
  private long messageBytes;

  WatchedDraft(List<String> subprotocols, IntConsumer upgradeStatus, Runnable partOfFrame) {
    // The empty name accepts a server that chooses none.
    super(
        List.of(),
        Stream.concat(subprotocols.stream(), Stream.of(""))
            .<IProtocol>map(org.java_websocket.protocols.Protocol::new)
            .toList(),
        Limits.INBOUND_BYTES);
    this.subprotocols = subprotocols;
    this.upgradeStatus = upgradeStatus;
    this.partOfFrame = partOfFrame;
  }

  @Override
  public Handshakedata translateHandshake(ByteBuffer buffer) throws InvalidHandshakeException {
    byte[] start = new byte[Math.min(buffer.remaining(), SAMPLE.length())];
    buffer.get(buffer.position(), start);
    // Padded, so that a line that has only begun to arrive is judged by the part that has.
    Matcher statusLine =
        STATUS_LINE.matcher(new String(start, US_ASCII) + SAMPLE.substring(start.length));
    // The library would wait for the end of a line for ever, and buffer all that comes before it.
    if (!statusLine.matches() || buffer.remaining() > HEADER_BYTES) {
      upgradeStatus.accept(NOT_HTTP);
      throw new InvalidHandshakeException("not an HTTP response");
    }
    if (start.length == SAMPLE.length()) {
      upgradeStatus.accept(Integer.parseInt(statusLine.group(1)));
    }
    return super.translateHandshake(buffer);
  }

  @Override
  public List<Framedata> translateFrame(ByteBuffer buffer) throws InvalidDataException {
    List<Framedata> frames = super.translateFrame(buffer);
    for (Framedata frame : frames) {
      if (frame instanceof DataFrame) {
        count(frame);
      }
    }
    if (frames.isEmpty() || !frames.getLast().isFin()) {
      partOfFrame.run();
    }
    return frames;
  }

  /** The library measures a fragmented message only at its last fragment, which may never come. */
  private void count(Framedata fragment) throws LimitExceededException {
    messageBytes += fragment.getPayloadData().remaining();
    if (messageBytes > Limits.INBOUND_BYTES) {
      throw new LimitExceededException(Limits.INBOUND_BYTES);
    }
    if (fragment.isFin()) {
      messageBytes = 0;
    }
  }

  @Override
  public Draft copyInstance() {
    return new WatchedDraft(subprotocols, upgradeStatus, partOfFrame);
  }
}
