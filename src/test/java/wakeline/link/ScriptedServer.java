package wakeline.link;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ServerSocketFactory;
import javax.net.ssl.SSLServerSocket;
import wakeline.net.GatewayAddress;

/** A loopback server that writes its own bytes, so that it can break any rule of any layer. */
public final class ScriptedServer implements AutoCloseable {
  static final int TEXT = 0x81;
  static final int BINARY = 0x82;
  static final int CLOSE = 0x88;
  private static final int PING = 0x89;
  private static final int PONG = 0x8a;
  static final String READY =
      "{\"method\":\"event\",\"params\":{\"type\":\"gateway.ready\",\"payload\":{}}}";

  /** A gateway that greets, and then answers every ping and call. */
  public static final Script GATEWAY = peer -> peer.greet().serve();

  /** What to do with one connection. It stays open when the script returns. */
  public interface Script {
    void play(Peer peer) throws IOException, GeneralSecurityException;
  }

  private final ServerSocket listener;
  private final List<Socket> accepted = new CopyOnWriteArrayList<>();
  private volatile Script script = GATEWAY;

  public ScriptedServer(ServerSocketFactory factory) throws IOException {
    listener = factory.createServerSocket(0, 50, InetAddress.ofLiteral("127.0.0.1"));
    Thread.ofPlatform().daemon().start(this::accept);
  }

  public ScriptedServer() throws IOException {
    this(ServerSocketFactory.getDefault());
  }

  public GatewayAddress address() {
    return new GatewayAddress(
        listener instanceof SSLServerSocket, "127.0.0.1", listener.getLocalPort(), "");
  }

  /** Applies to later connections. */
  public void play(Script next) {
    script = next;
  }

  public int connections() {
    return accepted.size();
  }

  private void accept() {
    try {
      while (true) {
        Socket socket = listener.accept();
        Script now = script;
        accepted.add(socket);
        Thread.ofPlatform().daemon().start(() -> perform(now, socket));
      }
    } catch (IOException closed) {
      // The test is over.
    }
  }

  private static void perform(Script script, Socket socket) {
    try {
      script.play(new Peer(socket));
    } catch (IOException | GeneralSecurityException hungUp) {
      // Clients here are meant to walk away in mid-sentence.
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
    for (Socket socket : accepted) {
      socket.close();
    }
  }

  /** The server's end of one connection. */
  public static final class Peer {
    private static final Pattern KEY = Pattern.compile("Sec-WebSocket-Key: (\\S+)");
    private static final Pattern ID = Pattern.compile("\"id\":(\\d+)");

    private final Socket socket;
    private final DataInputStream in;
    private final OutputStream out;
    private final StringBuilder head = new StringBuilder();

    private Peer(Socket socket) throws IOException {
      this.socket = socket;
      in = new DataInputStream(socket.getInputStream());
      out = socket.getOutputStream();
    }

    /** The request line and the headers. */
    public String request() throws IOException {
      while (head.indexOf("\r\n\r\n") < 0) {
        head.append((char) in.readUnsignedByte());
      }
      return head.toString();
    }

    /** Forgets the last request, and reads the next one on this connection. */
    public String nextRequest() throws IOException {
      head.setLength(0);
      return request();
    }

    public void hangUp() throws IOException {
      socket.close();
    }

    public void write(String bytes) throws IOException {
      write(bytes.getBytes(UTF_8));
    }

    public void write(byte[] bytes) throws IOException {
      out.write(bytes);
    }

    public void respond(int status, String body, String... headers) throws IOException {
      request();
      write("HTTP/1.1 " + status + " X\r\nContent-Length: " + body.getBytes(UTF_8).length + "\r\n");
      for (String header : headers) {
        write(header + "\r\n");
      }
      write("\r\n" + body);
      socket.close();
    }

    /** Grants a CONNECT, whatever host it names, and joins the client to that server. */
    public void tunnelTo(ScriptedServer server) throws IOException {
      tunnelTo(server.address().port());
    }

    public void tunnelTo(int port) throws IOException {
      request();
      join(port, "HTTP/1.1 200 OK\r\n\r\n".getBytes(UTF_8));
    }

    /**
     * The same for SOCKS5 with a password and a name, which it reports as "user:password
     * name:port".
     */
    public void socksTo(ScriptedServer server, Consumer<String> asked) throws IOException {
      in.skipNBytes(1);
      counted();
      write(new byte[] {5, 2});
      in.skipNBytes(1);
      String login = counted() + ":" + counted();
      write(new byte[] {1, 0});
      in.skipNBytes(4);
      asked.accept(login + " " + counted() + ":" + in.readUnsignedShort());
      join(server.address().port(), new byte[] {5, 0, 0, 1, 0, 0, 0, 0, 0, 0});
    }

    private String counted() throws IOException {
      return new String(in.readNBytes(in.readUnsignedByte()), UTF_8);
    }

    private void join(int port, byte[] grant) throws IOException {
      try (var onward = new Socket(socket.getLocalAddress(), port)) {
        write(grant);
        Script answers =
            _ -> {
              onward.getInputStream().transferTo(out);
              socket.close();
            };
        Thread.ofPlatform().daemon().start(() -> perform(answers, onward));
        in.transferTo(onward.getOutputStream());
      }
    }

    public Peer upgrade(String... headers) throws IOException, GeneralSecurityException {
      Matcher key = KEY.matcher(request());
      if (!key.find()) {
        throw new EOFException("not an upgrade");
      }
      byte[] accept =
          MessageDigest.getInstance("SHA-1")
              .digest((key.group(1) + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11").getBytes(UTF_8));
      write(
          "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
              + ("Sec-WebSocket-Accept: " + Base64.getEncoder().encodeToString(accept))
              + Stream.of(headers).map(header -> "\r\n" + header).collect(joining())
              + "\r\n\r\n");
      return this;
    }

    public Peer greet() throws IOException, GeneralSecurityException {
      return upgrade().text(READY);
    }

    public Peer text(String text) throws IOException {
      return frame(TEXT, text.getBytes(UTF_8));
    }

    public Peer frame(int type, byte[] payload) throws IOException {
      // In one write, so that a small frame never reaches the client in parts.
      byte[] header = header(type, payload.length);
      write(ByteBuffer.allocate(header.length + payload.length).put(header).put(payload).array());
      return this;
    }

    /** Starts a text frame and sends none of it. */
    void announce(long length) throws IOException {
      write(header(TEXT, length));
    }

    private static byte[] header(int type, long length) {
      return length < 126
          ? new byte[] {(byte) type, (byte) length}
          : ByteBuffer.allocate(10).put((byte) type).put((byte) 127).putLong(length).array();
    }

    /** Answers pings and calls until the client goes. */
    public void serve() throws IOException {
      while (true) {
        int type = in.readUnsignedByte();
        byte[] payload = payload();
        Matcher id = ID.matcher(new String(payload, UTF_8));
        if (type == PING) {
          frame(PONG, payload);
        } else if (id.find()) {
          text("{\"id\":" + id.group(1) + ",\"result\":{}}");
        }
      }
    }

    private byte[] payload() throws IOException {
      int brief = in.readUnsignedByte() & 0x7f;
      long length = brief == 127 ? in.readLong() : brief == 126 ? in.readUnsignedShort() : brief;
      byte[] mask = in.readNBytes(4);
      byte[] payload = in.readNBytes((int) length);
      for (int i = 0; i < payload.length; i++) {
        payload[i] ^= mask[i % 4];
      }
      return payload;
    }
  }
}
