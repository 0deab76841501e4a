package wakeline.rig;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** An OpenAI-compatible server on loopback that answers by {@link ModelScript}. */
public final class ModelStub implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String MODEL = "stub-model";

  /** Later releases append this to a home's first prompt, where it could set off the script. */
  private static final Pattern FIRST_CONTACT_NOTE =
      Pattern.compile("\\n\\n\\[System note: This is the user's very first.*", Pattern.DOTALL);

  private final List<String> prompts = new CopyOnWriteArrayList<>();
  private final ExecutorService handlers =
      Executors.newCachedThreadPool(Thread.ofPlatform().name("model-stub-", 1).daemon().factory());
  private volatile JsonNode lastRequest = JSON.missingNode();
  private final HttpServer server;
  private final Path scratch;

  private ModelStub(Path home) throws IOException {
    scratch = home.toAbsolutePath().resolve("scratch-folder");
    // The server's only switch for Nagle's algorithm, which would bunch the deltas.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    server = HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 0);
    server.setExecutor(handlers);
    server.createContext("/v1/chat/completions", this::complete);
    server.createContext(
        "/v1/models",
        exchange ->
            reply(
                exchange,
                200,
                Map.of("data", List.of(Map.of("id", MODEL), Map.of("id", "stub-small")))));
    server.start();
  }

  /** Starts a stub whose only command removes a folder inside the throwaway {@code home}. */
  public static ModelStub start(Path home) throws IOException {
    return new ModelStub(home);
  }

  /** The value for Hermes's {@code model.base_url}. */
  public URI url() {
    return URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/v1");
  }

  /** The prompt of every turn so far, oldest first, as it reached the model. */
  public List<String> prompts() {
    return List.copyOf(prompts);
  }

  /** The whole request with which the last turn began. */
  public JsonNode lastRequest() {
    return lastRequest;
  }

  /** The folder that a "delete" turn creates and then asks to remove. */
  public Path scratch() {
    return scratch;
  }

  @Override
  public void close() {
    server.stop(0);
    handlers.shutdownNow();
    handlers.close();
  }

  private void complete(HttpExchange exchange) throws IOException {
    JsonNode request = JSON.readTree(exchange.getRequestBody());
    boolean streamed = request.path("stream").asBoolean();
    try (exchange) {
      switch (answer(request)) {
        case ModelScript.Fail() ->
            // Hermes retries a 5xx, with pauses, but gives up on a 400 at once.
            reply(exchange, 400, Map.of("error", Map.of("message", "The model failed as told.")));
        case ModelScript.Say say when !streamed -> {
          var message = Map.of("role", "assistant", "content", String.join("", say.deltas()));
          reply(exchange, 200, completion(Map.of("message", message, "finish_reason", "stop")));
        }
        case ModelScript.Say say -> {
          beginStream(exchange);
          for (String delta : say.deltas()) {
            stream(exchange, Map.of("content", delta));
            Thread.sleep(say.pause());
          }
          endStream(exchange, "stop");
        }
        case ModelScript.BreakOff(String text) -> {
          beginStream(exchange);
          stream(exchange, Map.of("content", text));
          Thread.sleep(300);
        }
        case ModelScript.Call call -> {
          if (call.tool().equals("terminal")) {
            Files.createDirectories(scratch);
          }
          var function =
              Map.of("name", call.tool(), "arguments", JSON.writeValueAsString(call.arguments()));
          String id = "call_" + UUID.randomUUID().toString().substring(0, 8);
          var toolCall = Map.of("index", 0, "id", id, "type", "function", "function", function);
          beginStream(exchange);
          if (!call.reasoning().isEmpty()) {
            for (String word : call.reasoning().split("(?= )", -1)) {
              stream(exchange, Map.of("reasoning_content", word));
              Thread.sleep(5);
            }
          }
          stream(exchange, Map.of("content", call.preamble()));
          stream(exchange, Map.of("tool_calls", List.of(toolCall)));
          endStream(exchange, "tool_calls");
        }
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  private ModelScript.Answer answer(JsonNode request) {
    // Only a turn offers tools. Side calls, such as the one for a title, do not.
    if (request.path("tools").isEmpty()) {
      return new ModelScript.Say("Chat " + UUID.randomUUID().toString().substring(0, 8));
    }
    List<JsonNode> messages = request.path("messages").valueStream().toList();
    JsonNode newest = messages.getLast();
    if (newest.path("role").asText().equals("tool")) {
      String tool = messages.get(messages.size() - 2).at("/tool_calls/0/function/name").asText();
      return ModelScript.conclude(tool, toolResult(text(newest)));
    }
    if (text(newest).startsWith("[System: The previous response was cut off")) {
      return new ModelScript.BreakOff(" more");
    }
    String prompt = FIRST_CONTACT_NOTE.matcher(text(newest)).replaceFirst("");
    prompts.add(prompt);
    lastRequest = request;
    return ModelScript.open(prompt, request.path("tools"), scratch);
  }

  private static String text(JsonNode message) {
    JsonNode content = message.path("content");
    return content.isArray()
        ? content.valueStream().map(p -> p.path("text").asText()).collect(Collectors.joining())
        : content.asText();
  }

  private static JsonNode toolResult(String text) {
    try {
      return JSON.readTree(text);
    } catch (JsonProcessingException _) {
      // A tool that was skipped or interrupted reports in prose.
      return JSON.missingNode();
    }
  }

  private static Map<String, ?> completion(Map<String, ?> choice) {
    JsonNode indexed = JSON.<ObjectNode>valueToTree(choice).put("index", 0);
    return Map.of("id", "stub", "created", 0, "model", MODEL, "choices", List.of(indexed));
  }

  private static void beginStream(HttpExchange exchange) throws IOException {
    exchange.getResponseHeaders().set("Content-Type", "text/event-stream");
    exchange.sendResponseHeaders(200, 0);
    stream(exchange, Map.of("role", "assistant"));
  }

  private static void stream(HttpExchange exchange, Map<String, ?> delta) throws IOException {
    event(exchange, JSON.writeValueAsString(completion(Map.of("delta", delta))));
  }

  private static void endStream(HttpExchange exchange, String reason) throws IOException {
    var last = Map.of("delta", Map.of(), "finish_reason", reason);
    event(exchange, JSON.writeValueAsString(completion(last)));
    var usage = Map.of("prompt_tokens", 24_000, "completion_tokens", 100, "total_tokens", 24_100);
    event(
        exchange,
        JSON.writeValueAsString(
            Map.of("id", "stub", "model", MODEL, "choices", List.of(), "usage", usage)));
    event(exchange, "[DONE]");
  }

  private static void event(HttpExchange exchange, String data) throws IOException {
    exchange.getResponseBody().write(("data: " + data + "\n\n").getBytes(UTF_8));
    exchange.getResponseBody().flush();
  }

  private static void reply(HttpExchange exchange, int status, Object body) throws IOException {
    byte[] bytes = JSON.writeValueAsBytes(body);
    exchange.getResponseHeaders().set("Content-Type", "application/json");
    exchange.sendResponseHeaders(status, bytes.length);
    try (var out = exchange.getResponseBody()) {
      out.write(bytes);
    }
  }
}
