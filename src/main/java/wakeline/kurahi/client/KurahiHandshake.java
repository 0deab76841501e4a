package wakeline.kurahi.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.InetAddress;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import wakeline.io.OperatingSystem;
import wakeline.link.Dialer;
import wakeline.link.Entrance;
import wakeline.link.Passage;
import wakeline.link.Route;
import wakeline.link.Trouble;
import wakeline.link.TroubleException;
import wakeline.link.WebSocketDialer;

/**
 * One dial, which signs in on the socket: Kurahi challenges, we ask to connect, and it greets or
 * refuses. The link hears only the greeting or the refusal, as it would from Hermes. A server that
 * does not challenge never sees the token. All but {@link #start} runs on the socket's thread.
 */
final class KurahiHandshake implements Entrance, Dialer.Listener {
  private final KurahiEndpoint endpoint;
  private final Dialer.Listener link;
  private final CompletableFuture<Dialer.Socket> socket = new CompletableFuture<>();
  private String token = "";
  private boolean greeted;
  private @Nullable Trouble refusal;

  KurahiHandshake(KurahiEndpoint endpoint, Dialer.Listener link) {
    this.endpoint = endpoint;
    this.link = link;
  }

  Dialer.Socket start() {
    socket.complete(new WebSocketDialer(this).dial(this));
    return socket.join();
  }

  @Override
  public Route route() {
    return endpoint.route();
  }

  @Override
  public Upgrade upgrade(Passage passage) throws TroubleException {
    token = endpoint.token().get();
    return new Upgrade("/", List.of());
  }

  @Override
  public Trouble explainRefusal(Passage passage, int status) {
    try {
      HealthApi.anonymous(passage);
    } catch (TroubleException e) {
      return e.trouble();
    }
    return Trouble.network(
        "Kurahi answers, but its WebSocket was turned away (HTTP %d). A proxy may be blocking it."
            .formatted(status));
  }

  @Override
  public void frame(String text) {
    if (greeted) {
      link.frame(text);
      return;
    }
    JsonNode frame = KurahiJson.parse(text);
    if (frame.path("event").asText().equals("connect.challenge")) {
      socket.join().send(connect());
    } else if (frame.path("id").asText().equals(KurahiProtocol.CONNECT)) {
      greeted = frame.path("ok").booleanValue();
      if (greeted) {
        link.frame(text);
      } else {
        endpoint.token().refused();
        refusal = explain(frame.path("error"));
        socket.join().abort();
      }
    }
  }

  @Override
  public void closed(Trouble failure) {
    link.closed(Objects.requireNonNullElse(refusal, failure));
  }

  @Override
  public void preparing() {
    link.preparing();
  }

  @Override
  public void opened(@Nullable InetAddress localAddress) {
    link.opened(localAddress);
  }

  @Override
  public void heard() {
    link.heard();
  }

  @Override
  public void pong(long number) {
    link.pong(number);
  }

  /** The id and the mode come from Kurahi's fixed lists. Even reading the config takes admin. */
  private String connect() {
    String version = KurahiHandshake.class.getPackage().getImplementationVersion();
    ObjectNode params =
        KurahiJson.object()
            .put("minProtocol", KurahiProtocol.VERSION)
            .put("maxProtocol", KurahiProtocol.VERSION)
            .put("role", "operator");
    params
        .putObject("client")
        .put("id", "gateway-client")
        .put("displayName", "Wakeline")
        .put("version", Objects.requireNonNullElse(version, "dev"))
        .put("platform", OperatingSystem.current().name().toLowerCase(Locale.ROOT))
        .put("mode", "ui");
    params.putArray("scopes").add("operator.admin");
    params.putObject("auth").put("token", token);
    return KurahiProtocol.request(KurahiProtocol.CONNECT, KurahiProtocol.CONNECT, params);
  }

  /** Only a refusal of the sign-in itself stops the retries; a rate limit passes. */
  private Trouble explain(JsonNode error) {
    String message = error.path("message").asText();
    String words = KurahiJson.quote(token.isEmpty() ? message : message.replace(token, "[token]"));
    JsonNode expected = error.at("/details/expectedProtocol");
    if (expected.isInt()) {
      return new Trouble(
          Trouble.Kind.WRONG_SERVER,
          "This gateway speaks protocol %d, and Wakeline speaks Kurahi's protocol %d."
              .formatted(expected.intValue(), KurahiProtocol.VERSION));
    }
    if (error.path("retryable").booleanValue()) {
      return Trouble.network("Kurahi turned the sign-in away for now: " + words);
    }
    if (token.isEmpty()) {
      return new Trouble(Trouble.Kind.SIGN_IN, "Kurahi needs its owner token.");
    }
    return new Trouble(
        Trouble.Kind.SIGN_IN,
        message.contains("token mismatch")
            ? "Kurahi refused the owner token."
            : "Kurahi refused the sign-in, and Wakeline can offer only the owner token: " + words);
  }
}
