package wakeline.benchmark;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.java_websocket.WebSocket;
import org.java_websocket.handshake.ClientHandshake;
import org.java_websocket.server.WebSocketServer;
import wakeline.chat.model.Entry;
import wakeline.hermes.rest.RestReader;
import wakeline.link.CallResult;
import wakeline.loop.Loop;

/**
 * Serves one long chat in Hermes's old dialect, and answers any prompt at an exact pace. Real
 * Hermes would compress such a chat before its next turn.
 */
final class LongChatGateway extends WebSocketServer {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String LIVE_ID = "live";

  private final CompletableFuture<Integer> port = new CompletableFuture<>();
  private final List<Map<String, Object>> rows = new ArrayList<>();
  private final List<String> tokens;
  private final long nanosApart;

  LongChatGateway(List<Entry> history, List<String> tokens, int tokensPerSecond) {
    super(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 1);
    this.tokens = tokens;
    this.nanosApart = 1_000_000_000L / tokensPerSecond;
    for (Entry entry : history) {
      switch (entry) {
        case Entry.Prompt(String text, _) -> store("user", text);
        case Entry.Reply(String text) -> store("assistant", text);
        default -> throw new IllegalArgumentException("Not a message: " + entry);
      }
    }
    setTcpNoDelay(true);
    setConnectionLostTimeout(0);
  }

  /** Starts, and returns the address. */
  String serve() {
    start();
    return "http://127.0.0.1:" + port.join();
  }

  /** Stands in for the route that pages the history, which this socket's library cannot serve. */
  RestReader rest(Loop loop) {
    return (route, _, done) ->
        loop.schedule(Duration.ZERO, () -> done.accept(new CallResult.Ok<>(get(route))));
  }

  private synchronized JsonNode get(String route) {
    Matcher page = Pattern.compile("limit=(\\d+)&offset=(\\d+)").matcher(route);
    return JSON.valueToTree(
        page.find()
            ? Map.of(
                "messages",
                rows.stream()
                    .skip(Long.parseLong(page.group(2)))
                    .limit(Long.parseLong(page.group(1)))
                    .toList())
            : Map.of("message_count", rows.size()));
  }

  @Override
  public void onStart() {
    port.complete(getPort());
  }

  @Override
  public void onOpen(WebSocket socket, ClientHandshake handshake) {

    send(
        socket,
        Map.of("method", "event", "params", Map.of("type", "gateway.ready", "payload", Map.of())));
  }

  @Override
  public synchronized void onMessage(WebSocket socket, String frame) {
    JsonNode call = read(frame);
    JsonNode id = call.path("id");
    switch (call.path("method").asText()) {
      case "session.resume", "session.activate" ->
          send(
              socket,
              Map.of(
                  "id", id, "result", Map.of("session_id", LIVE_ID, "message_count", rows.size())));

      case "prompt.submit" -> {
        send(socket, Map.of("id", id, "result", Map.of("status", "streaming")));
        Thread.ofPlatform().daemon().start(() -> answer(socket, call.at("/params/text").asText()));
      }
      default ->
          send(
              socket,
              Map.of("id", id, "error", Map.of("code", -32601, "message", "unknown method")));
    }
  }

  private void answer(WebSocket socket, String prompt) {
    event(socket, "message.start", "");
    long due = System.nanoTime();
    for (String token : tokens) {
      due += nanosApart;
      LockSupport.parkNanos(due - System.nanoTime());
      event(socket, "message.delta", token);
    }
    String reply = String.join("", tokens);
    store("user", prompt);
    store("assistant", reply);

    event(socket, "message.complete", reply);
  }

  private synchronized void store(String role, String text) {
    rows.add(Map.of("id", rows.size() + 1, "role", role, "content", text, "finish_reason", "stop"));
  }

  private static void event(WebSocket socket, String type, String text) {
    var event = Map.of("type", type, "session_id", LIVE_ID, "payload", Map.of("text", text));
    send(socket, Map.of("method", "event", "params", event));
  }

  private static void send(WebSocket socket, Map<String, ?> frame) {
    try {
      socket.send(JSON.writeValueAsString(frame));
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static JsonNode read(String frame) {
    try {
      return JSON.readTree(frame);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void onClose(WebSocket socket, int code, String reason, boolean remote) {}

  @Override
  public void onError(WebSocket socket, Exception e) {
    port.completeExceptionally(e);
  }
}
