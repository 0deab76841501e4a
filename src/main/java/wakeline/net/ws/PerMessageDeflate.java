package wakeline.net.ws;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.regex.Pattern;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.Inflater;
import org.java_websocket.enums.Opcode;
import org.java_websocket.exceptions.InvalidDataException;
import org.java_websocket.exceptions.InvalidFrameException;
import org.java_websocket.exceptions.LimitExceededException;
import org.java_websocket.extensions.CompressionExtension;
import org.java_websocket.extensions.IExtension;
import org.java_websocket.framing.DataFrame;
import org.java_websocket.framing.Framedata;
import org.jspecify.annotations.Nullable;

/**
 * Implements the client's side of RFC 7692 for one socket. Java-WebSocket's own extension inflates
 * without a limit, and is skipped for the fragments that follow a ping.
 *
 * <p>Only a message that is sent in parts is compressed, and it shares no dictionary with another.
 * The length of a password's frame therefore never depends on what was sent before it.
 */
final class PerMessageDeflate extends CompressionExtension {
  private static final String NAME = "permessage-deflate";

  /** The JDK's deflater has one window size, so {@code client_max_window_bits} is not offered. */
  private static final Pattern ACCEPTED =
      Pattern.compile(
          NAME
              + "(\\s*;\\s*((server|client)_no_context_takeover|server_max_window_bits=\"?\\d+\"?)){0,3}");

  /**
   * A flushed block ends with these bytes, and the last block of a message is sent without them.
   */
  private static final byte[] BLOCK_END = {0, 0, -1, -1};

  private static final int BUFFER_BYTES = 16 << 10;

  private final Inflater inflater = new Inflater(true);
  private final byte[] inflated = new byte[BUFFER_BYTES];
  private final Queue<ByteBuffer> firstPayloads = new ArrayDeque<>();
  private boolean messageIsCompressed;
  private @Nullable Deflater deflater;

  @Override
  public String getProvidedExtensionAsClient() {
    return NAME;
  }

  @Override
  public boolean acceptProvidedExtensionAsClient(String response) {
    return ACCEPTED.matcher(response.strip()).matches();
  }

  @Override
  public void isFrameValid(Framedata frame) throws InvalidDataException {
    super.isFrameValid(frame);
    if (frame.isRSV1() && frame.getOpcode() == Opcode.CONTINUOUS) {
      throw new InvalidFrameException("only a first fragment is marked as compressed");
    }
  }

  /**
   * Sets a compressed payload aside for {@link #inflate}, or the library would check it as text.
   */
  @Override
  public void decodeFrame(Framedata frame) {
    if (frame.isRSV1() && frame instanceof DataFrame data) {
      firstPayloads.add(data.getPayloadData());
      data.setPayload(ByteBuffer.allocate(0));
    }
  }

  /** Gives each data frame, in order, its plain payload. It stops as soon as that is too long. */
  void inflate(DataFrame frame, long maxBytes) throws InvalidDataException {
    if (frame.getOpcode() != Opcode.CONTINUOUS) {
      messageIsCompressed = frame.isRSV1();
    }
    if (!messageIsCompressed) {
      return;
    }
    var plain = new ByteArrayOutputStream();
    inflate(frame.isRSV1() ? firstPayloads.remove() : frame.getPayloadData(), plain, maxBytes);
    if (frame.isFin()) {
      inflate(ByteBuffer.wrap(BLOCK_END), plain, maxBytes);
      if (inflater.finished()) {
        inflater.reset();
      }
    }
    frame.setPayload(ByteBuffer.wrap(plain.toByteArray()));
  }

  private void inflate(ByteBuffer input, ByteArrayOutputStream plain, long maxBytes)
      throws InvalidDataException {
    inflater.setInput(input);
    try {
      for (int count = inflater.inflate(inflated); count > 0; count = inflater.inflate(inflated)) {
        if (plain.size() + count > maxBytes) {
          throw new LimitExceededException((int) maxBytes);
        }
        plain.write(inflated, 0, count);
      }
    } catch (DataFormatException e) {
      throw new InvalidFrameException(e);
    }
  }

  @Override
  public void encodeFrame(Framedata frame) {
    if (!(frame instanceof DataFrame part) || (deflater == null && part.isFin())) {
      return;
    }
    if (deflater == null) {
      deflater = new Deflater(Deflater.DEFAULT_COMPRESSION, true);
      part.setRSV1(true);
    }
    deflater.setInput(part.getPayloadData());
    var compressed = new ByteArrayOutputStream();
    byte[] buffer = new byte[BUFFER_BYTES];
    int count;
    do {
      count = deflater.deflate(buffer, 0, buffer.length, Deflater.SYNC_FLUSH);
      compressed.write(buffer, 0, count);
    } while (count == buffer.length);
    int length = compressed.size();
    if (part.isFin()) {
      length -= BLOCK_END.length;
      deflater.end();
      deflater = null;
    }
    part.setPayload(ByteBuffer.wrap(compressed.toByteArray(), 0, length));
  }

  @Override
  public IExtension copyInstance() {
    return new PerMessageDeflate();
  }
}
