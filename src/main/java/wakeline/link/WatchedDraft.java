package wakeline.link;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.IntConsumer;
import org.java_websocket.drafts.Draft;
import org.java_websocket.drafts.Draft_6455;
import org.java_websocket.exceptions.InvalidDataException;
import org.java_websocket.exceptions.InvalidHandshakeException;
import org.java_websocket.framing.Framedata;
import org.java_websocket.handshake.Handshakedata;

/** RFC 6455 with our frame limit, telling two things that Java-WebSocket keeps to itself. */
final class WatchedDraft extends Draft_6455 {
  static final int NOT_HTTP = -1;

  private final IntConsumer upgradeStatus;
  private final Runnable partOfFrame;

  WatchedDraft(IntConsumer upgradeStatus, Runnable partOfFrame) {
    super(List.of(), Limits.INBOUND_BYTES);
    this.upgradeStatus = upgradeStatus;
    this.partOfFrame = partOfFrame;
  }

  @Override
  public Handshakedata translateHandshake(ByteBuffer buffer) throws InvalidHandshakeException {
    byte[] start = new byte[Math.min(buffer.remaining(), "HTTP/1.1 101".length())];
    buffer.get(buffer.position(), start);
    String statusLine = new String(start, US_ASCII);
    upgradeStatus.accept(
        statusLine.matches("HTTP/1\\.\\d \\d{3}")
            ? Integer.parseInt(statusLine.substring("HTTP/1.1 ".length()))
            : NOT_HTTP);
    return super.translateHandshake(buffer);
  }

  @Override
  public List<Framedata> translateFrame(ByteBuffer buffer) throws InvalidDataException {
    List<Framedata> frames = super.translateFrame(buffer);
    if (frames.isEmpty() || !frames.getLast().isFin()) {
      partOfFrame.run();
    }
    return frames;
  }

  @Override
  public Draft copyInstance() {
    return new WatchedDraft(upgradeStatus, partOfFrame);
  }
}
