package wakeline.rig;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.Map;
import java.util.TreeMap;

/** The server's end of one connection, for a port that serves both HTTP and WebSocket. */
final class ServerConnection {
  static final int TEXT = 1;
  static final int CLOSE = 8;
  static final int PING = 9;
  static final int PONG = 10;

  record Request(String method, String path, Map<String, String> headers) {}

  record Frame(int opcode, ByteBuffer payload) {}

  private final Socket socket;
  private final DataInputStream in;

  ServerConnection(Socket socket) throws IOException {
    this.socket = socket;
    socket.setTcpNoDelay(true);
    in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
  }

  Request readRequest() throws IOException {
    String[] first = line().split(" ", -1);
    Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (String line = line(); !line.isEmpty(); line = line()) {
      String[] parts = line.split(":", 2);
      headers.put(parts[0], parts[1].strip());
    }
    return new Request(first[0], first[1], headers);
  }

  void respond(int status, String body) throws IOException {
    int length = body.getBytes(UTF_8).length;
    write(
        "HTTP/1.1 %d X\r\nContent-Length: %d\r\nConnection: close\r\n\r\n%s"
            .formatted(status, length, body)
            .getBytes(UTF_8));
  }

  void acceptUpgrade(Request request) throws IOException {
    String key =
        request.headers().get("Sec-WebSocket-Key") + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
    try {
      byte[] digest = MessageDigest.getInstance("SHA-1").digest(key.getBytes(ISO_8859_1));
      write(
          ("HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                  + "Sec-WebSocket-Accept: %s\r\n\r\n"
                      .formatted(Base64.getEncoder().encodeToString(digest)))
              .getBytes(ISO_8859_1));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  Frame readFrame() throws IOException {
    int opcode = in.readUnsignedByte() & 0x0f;
    int length = in.readUnsignedByte() & 0x7f;
    if (length >= 126) {
      length = length == 126 ? in.readUnsignedShort() : Math.toIntExact(in.readLong());
    }
    byte[] mask = new byte[4];
    byte[] payload = new byte[length];
    in.readFully(mask);
    in.readFully(payload);
    for (int i = 0; i < length; i++) {
      payload[i] ^= mask[i % 4];
    }
    return new Frame(opcode, ByteBuffer.wrap(payload));
  }

  /** As on any server, a frame for a client that has left is lost without a word. */
  void send(int opcode, byte[] payload) {
    var frame = ByteBuffer.allocate(payload.length + 4).put((byte) (0x80 | opcode));
    if (payload.length < 126) {
      frame.put((byte) payload.length);
    } else {
      frame.put((byte) 126).putChar((char) payload.length);
    }
    byte[] bytes = new byte[frame.put(payload).position()];
    frame.get(0, bytes);
    try {
      write(bytes);
    } catch (IOException gone) {
      drop();
    }
  }

  void close(int code) {
    send(CLOSE, ByteBuffer.allocate(2).putChar((char) code).array());
    drop();
  }

  void drop() {
    try {
      socket.close();
    } catch (IOException e) {
      throw new IllegalStateException(e);
    }
  }

  private synchronized void write(byte[] bytes) throws IOException {
    socket.getOutputStream().write(bytes);
  }

  private String line() throws IOException {
    var line = new StringBuilder();
    for (int c = in.readUnsignedByte(); c != '\n'; c = in.readUnsignedByte()) {
      line.append((char) c);
    }
    return line.toString().strip();
  }
}
