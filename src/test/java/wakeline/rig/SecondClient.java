package wakeline.rig;

import com.fasterxml.jackson.databind.JsonNode;
import java.net.URI;
import java.util.Map;

/** Another program on the same gateway, with a chat of its own. */
public final class SecondClient implements AutoCloseable {
  private final WireClient wire;
  private final JsonNode created;
  private final boolean old;

  public SecondClient(URI gateway, String token) {
    wire = new WireClient(gateway, token);
    old = wire.call("client.capabilities", Map.of("server_requests", true)).has("error");
    created = wire.result("session.create", Map.of());
  }

  /** Returns whether the gateway is a Hermes of 0.19 or before. */
  public boolean isOnOldHermes() {
    return old;
  }

  public String chatId() {
    return created.path("stored_session_id").asText();
  }

  public void submit(String prompt) {
    wire.result(
        "prompt.submit", Map.of("session_id", created.path("session_id").asText(), "text", prompt));
  }

  /** Waits until this client's own socket has had the end of a turn with this text. */
  public void awaitReply(String text) {
    wire.await(
        "the reply",
        frame ->
            frame.at("/params/type").asText().equals("message.complete")
                && frame.at("/params/payload/text").asText().contains(text));
  }

  public WireClient wire() {
    return wire;
  }

  @Override
  public void close() {
    wire.call("session.interrupt", Map.of("session_id", created.path("session_id").asText()));
    wire.close();
  }
}
