package wakeline.benchmark.thinlink;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.zip.Inflater;
import java.util.zip.InflaterOutputStream;
import wakeline.rig.FaultRelay;

/**
 * Prints what crosses a relay as it arrives: the first line of each HTTP message, and the start of
 * each WebSocket frame with its size on the wire. It cannot read TLS.
 */
final class WireTrace implements Consumer<FaultRelay.Chunk> {
  private static final long START = System.nanoTime();
  private static final int MAX_SHOWN = 200;
  private static final Pattern HTTP_START = Pattern.compile("[A-Z]+ /.*|HTTP/1\\.1 .*");
  private static final byte[] DEFLATE_END = {0, 0, -1, -1};

  private final String relay;
  private final Map<String, Direction> directions = new HashMap<>();

  WireTrace(String relay) {
    this.relay = relay;
  }

  static void print(String line) {
    System.err.println(
        String.format(Locale.US, "%7.2f %s", (System.nanoTime() - START) / 1e9, line));
  }

  @Override
  public void accept(FaultRelay.Chunk chunk) {
    byte[] bytes = new byte[chunk.bytes().remaining()];
    chunk.bytes().get(bytes);
    String name = relay + chunk.connection() + (chunk.toServer() ? " >" : " <");
    directions.computeIfAbsent(name, Direction::new).add(bytes);
  }

  private static final class Direction {
    private final String name;
    private final Inflater inflater = new Inflater(true);
    private ByteBuffer pending = ByteBuffer.allocate(0);
    private boolean upgraded;

    Direction(String name) {
      this.name = name;
    }

    void add(byte[] bytes) {
      int frames = upgraded ? 0 : readHttp(bytes);
      int needed = pending.remaining() + bytes.length - frames;
      pending =
          ByteBuffer.allocate(needed).put(pending).put(bytes, frames, bytes.length - frames).flip();
      while (readFrame()) {}
    }

    /** Returns where the frames begin. */
    private int readHttp(byte[] bytes) {
      String text = new String(bytes, ISO_8859_1);
      String first = text.lines().findFirst().orElse("");
      boolean starts = HTTP_START.matcher(first).matches();
      upgraded = starts && text.toLowerCase(Locale.ROOT).contains("upgrade: websocket");
      int end = upgraded ? text.indexOf("\r\n\r\n") + 4 : bytes.length;
      show(end, starts ? first : "(body)");
      return end;
    }

    private boolean readFrame() {
      ByteBuffer frame = pending.slice();
      try {
        int first = frame.get();
        int second = frame.get();
        int length =
            switch (second & 0x7f) {
              case 126 -> frame.getChar();
              case 127 -> Math.toIntExact(frame.getLong());
              default -> second & 0x7f;
            };
        byte[] mask = new byte[4];
        frame.get(mask, 0, second < 0 ? mask.length : 0);
        if (frame.remaining() < length) {
          return false;
        }
        byte[] payload = new byte[length];
        for (int i = 0; i < length; i++) {
          payload[i] = (byte) (frame.get() ^ mask[i % 4]);
        }
        pending.position(pending.position() + frame.position());
        show(frame.position(), describe(first, payload));
        return true;
      } catch (BufferUnderflowException _) {
        return false;
      }
    }

    private String describe(int first, byte[] payload) {
      return switch (first & 0x0f) {
        case 0 -> "(continuation)";
        case 8 -> "(close)";
        case 9 -> "(ping)";
        case 10 -> "(pong)";
        default -> (first & 0x40) == 0 ? new String(payload, UTF_8) : inflate(payload);
      };
    }

    private String inflate(byte[] payload) {
      var text = new ByteArrayOutputStream();
      try {
        var out = new InflaterOutputStream(text, inflater);
        out.write(payload);
        out.write(DEFLATE_END);
        out.flush();
      } catch (IOException e) {
        return "(compressed: " + e.getMessage() + ")";
      }
      return text.toString(UTF_8);
    }

    private void show(int bytes, String text) {
      String shown =
          text.replaceFirst("^\\{\"jsonrpc\": ?\"2.0\", ?", "{")
              .replaceFirst("token=[^& ]+", "token=…");
      print(
          String.format(
              Locale.US,
              "%-5s %7d %s",
              name,
              bytes,
              shown.substring(0, Math.min(MAX_SHOWN, shown.length())).strip()));
    }
  }
}
