package wakeline.rig;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.awaitility.Awaitility;

/**
 * A bare client for {@code /api/ws} that keeps every frame. It shares neither code nor a WebSocket
 * library with Wakeline, so the two cannot agree on a mistake.
 */
public final class WireClient implements AutoCloseable {
  private static final Duration TIMEOUT = Duration.ofSeconds(60);
  private static final ObjectMapper JSON = new ObjectMapper();

  private final HttpClient http = HttpClient.newHttpClient();
  private final List<JsonNode> frames = new CopyOnWriteArrayList<>();
  private final CompletableFuture<String> pong = new CompletableFuture<>();
  private final CompletableFuture<Void> closed = new CompletableFuture<>();
  private final WebSocket socket;
  private int calls;

  /** Opens the socket. A refused upgrade is the cause of the exception. */
  public WireClient(URI gateway, String token) {
    String query =
        token.isEmpty() ? "" : "?token=" + URLEncoder.encode(token, StandardCharsets.UTF_8);
    String base = gateway.toString().replaceFirst("^http", "ws").replaceFirst("/$", "");
    try {
      socket =
          http.newWebSocketBuilder()
              .connectTimeout(TIMEOUT)
              .buildAsync(URI.create(base + "/api/ws" + query), new Listener())
              .join();
    } catch (RuntimeException e) {
      http.shutdownNow();
      throw e;
    }
  }

  /** Everything received so far, in order. */
  public List<JsonNode> frames() {
    return List.copyOf(frames);
  }

  /** The first frame that matches, whether it has already arrived or is yet to. */
  public JsonNode await(String what, Predicate<JsonNode> wanted) {
    try {
      Awaitility.await(what)
          .atMost(TIMEOUT)
          .pollDelay(Duration.ZERO)
          .pollInterval(Duration.ofMillis(5))
          .pollInSameThread()
          .dontCatchUncaughtExceptions()
          .until(() -> closed.isDone() || frames.stream().anyMatch(wanted));
      return frames.stream().filter(wanted).findFirst().orElseThrow();
    } catch (RuntimeException e) {
      throw new AssertionError("No " + what + " among " + frames, e);
    }
  }

  /** The {@code params} of the first event of this type. */
  public JsonNode awaitEvent(String type) {
    return await(type, frame -> frame.at("/params/type").asText().equals(type)).path("params");
  }

  public void send(String text) {
    socket.sendText(text, true).join();
  }

  public void send(Map<String, ?> frame) {
    send(JSON.valueToTree(frame).toString());
  }

  /** The whole reply, be it a result or an error. */
  public JsonNode call(String method, Map<String, ?> params) {
    String id = "call-" + ++calls;
    send(Map.of("jsonrpc", "2.0", "id", id, "method", method, "params", params));
    return await("reply to " + method, frame -> frame.path("id").asText().equals(id));
  }

  /** The result of a call that must succeed. */
  public JsonNode result(String method, Map<String, ?> params) {
    JsonNode reply = call(method, params);
    if (!reply.has("result")) {
      throw new AssertionError(method + " failed: " + reply);
    }
    return reply.path("result");
  }

  /** Sends a WebSocket ping. The result holds the payload of this socket's first pong. */
  public CompletableFuture<String> ping(String payload) {
    socket.sendPing(StandardCharsets.UTF_8.encode(payload)).join();
    return pong.copy().orTimeout(TIMEOUT.toSeconds(), TimeUnit.SECONDS);
  }

  /** Whether the gateway has closed or reset the socket. */
  public boolean isClosed() {
    return closed.isDone();
  }

  /** Drops the socket with no closing handshake. */
  @Override
  public void close() {
    socket.abort();
    http.shutdownNow();
  }

  private final class Listener implements WebSocket.Listener {
    private final StringBuilder text = new StringBuilder();

    @Override
    public void onOpen(WebSocket webSocket) {
      webSocket.request(Long.MAX_VALUE);
    }

    @Override
    public CompletionStage<?> onText(WebSocket webSocket, CharSequence part, boolean last) {
      text.append(part);
      if (last) {
        try {
          frames.add(JSON.readTree(text.toString()));
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
        text.setLength(0);
      }
      return null;
    }

    @Override
    public CompletionStage<?> onPong(WebSocket webSocket, ByteBuffer payload) {
      pong.complete(StandardCharsets.UTF_8.decode(payload).toString());
      return null;
    }

    @Override
    public CompletionStage<?> onClose(WebSocket webSocket, int code, String reason) {
      closed.complete(null);
      return null;
    }

    @Override
    public void onError(WebSocket webSocket, Throwable error) {
      closed.complete(null);
    }
  }
}
