package wakeline.net.ws;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import java.util.function.LongConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.java_websocket.WebSocketImpl;
import org.java_websocket.drafts.Draft;
import org.java_websocket.drafts.Draft_6455;
import org.java_websocket.exceptions.InvalidDataException;
import org.java_websocket.exceptions.InvalidHandshakeException;
import org.java_websocket.exceptions.LimitExceededException;
import org.java_websocket.framing.DataFrame;
import org.java_websocket.framing.Framedata;
import org.java_websocket.handshake.Handshakedata;
import org.java_websocket.protocols.IProtocol;
import wakeline.loop.BlockingExecutor;
import wakeline.net.SizeLimits;

/**
 * Adds compression and Wakeline's size limits to RFC 6455. It also reports two things that
 * Java-WebSocket does not: the upgrade's HTTP status, and progress within a frame.
 */
final class LimitedWebSocketDraft extends Draft_6455 {
  static final int NOT_HTTP = -1;
  private static final int MAX_HEADER_BYTES = 256 << 10;
  private static final int SLOW_TO_DECODE_BYTES = 256 << 10;
  private static final Duration PROGRESS_INTERVAL = Duration.ofMillis(50);
  private static final String SAMPLE = "HTTP/1.1 101";
  private static final Pattern STATUS_LINE = Pattern.compile("HTTP/1\\.\\d (\\d{3})");

  private final List<String> subprotocols;
  private final IntConsumer onUpgradeStatus;

  /** This gets the bytes that have been read for the message that is arriving. */
  private final LongConsumer onProgress;

  private long messageBytes;

  /** This counts what has been read since the last whole message was delivered. */
  private long undecodedBytes;

  private boolean decodingSlowly;

  /** One task reports progress at a time, although a large message takes thousands of reads. */
  private boolean reporting;

  LimitedWebSocketDraft(
      List<String> subprotocols, IntConsumer onUpgradeStatus, LongConsumer onProgress) {
    // The empty name accepts a server that chooses none.
    super(
        List.of(new PerMessageDeflate()),
        Stream.concat(subprotocols.stream(), Stream.of(""))
            .<IProtocol>map(org.java_websocket.protocols.Protocol::new)
            .toList(),
        SizeLimits.MAX_INBOUND_BYTES);
    this.subprotocols = subprotocols;
    this.onUpgradeStatus = onUpgradeStatus;
    this.onProgress = onProgress;
  }

  @Override
  public Handshakedata translateHandshake(ByteBuffer buffer) throws InvalidHandshakeException {
    byte[] start = new byte[Math.min(buffer.remaining(), SAMPLE.length())];
    buffer.get(buffer.position(), start);
    // The line is padded, so that one that has only begun to arrive is judged by its start.
    Matcher statusLine =
        STATUS_LINE.matcher(new String(start, US_ASCII) + SAMPLE.substring(start.length));
    // The library would wait for the end of a line for ever, and buffer all that comes before it.
    if (!statusLine.matches() || buffer.remaining() > MAX_HEADER_BYTES) {
      onUpgradeStatus.accept(NOT_HTTP);
      throw new InvalidHandshakeException("not an HTTP response");
    }
    if (start.length == SAMPLE.length()) {
      onUpgradeStatus.accept(Integer.parseInt(statusLine.group(1)));
    }
    return super.translateHandshake(buffer);
  }

  @Override
  public List<Framedata> translateFrame(ByteBuffer buffer) throws InvalidDataException {
    undecodedBytes += buffer.remaining();
    List<Framedata> frames;
    setDecoding(true);
    try {
      frames = super.translateFrame(buffer);
    } finally {
      setDecoding(false);
    }
    if (frames.isEmpty() || !frames.getLast().isFin()) {
      onProgress.accept(undecodedBytes);
    }
    return frames;
  }

  @Override
  public void processFrame(WebSocketImpl socket, Framedata frame) throws InvalidDataException {
    setDecoding(true);
    try {
      if (frame instanceof DataFrame data) {
        inflate(data);
        count(data);
      }
      super.processFrame(socket, frame);
    } finally {
      setDecoding(false);
    }
    if (frame instanceof DataFrame && frame.isFin()) {
      undecodedBytes = 0;
    }
  }

  private void inflate(DataFrame frame) throws InvalidDataException {
    if (getExtension() instanceof PerMessageDeflate deflate) {
      deflate.inflate(frame, SizeLimits.MAX_INBOUND_BYTES - messageBytes);
      undecodedBytes = Math.max(undecodedBytes, messageBytes + frame.getPayloadData().remaining());
      // A frame that was short on the wire may only now turn out to be slow to decode.
      setDecoding(true);
    }
  }

  /**
   * Reports progress during a slow decode, while any pong waits unread. If that time counted as
   * silence, the link would dial again and fetch the same long history for ever.
   */
  private synchronized void setDecoding(boolean decoding) {
    decodingSlowly = decoding && undecodedBytes >= SLOW_TO_DECODE_BYTES;
    if (decodingSlowly && !reporting) {
      reporting = true;
      BlockingExecutor.start("decode-progress", this::reportProgress);
    }
  }

  private void reportProgress() {
    do {
      LockSupport.parkNanos(PROGRESS_INTERVAL.toNanos());
    } while (reportIfDecoding());
  }

  private synchronized boolean reportIfDecoding() {
    reporting = decodingSlowly;
    if (reporting) {
      onProgress.accept(undecodedBytes);
    }
    return reporting;
  }

  /** The library measures a fragmented message only at its last fragment, which may never come. */
  private void count(Framedata fragment) throws LimitExceededException {
    messageBytes += fragment.getPayloadData().remaining();
    if (messageBytes > SizeLimits.MAX_INBOUND_BYTES) {
      throw new LimitExceededException(SizeLimits.MAX_INBOUND_BYTES);
    }
    if (fragment.isFin()) {
      messageBytes = 0;
    }
  }

  @Override
  public Draft copyInstance() {
    return new LimitedWebSocketDraft(subprotocols, onUpgradeStatus, onProgress);
  }
}
