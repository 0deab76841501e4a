package wakeline.kurahi.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.net.InetAddress;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import wakeline.io.Json;
import wakeline.io.OperatingSystem;
import wakeline.io.UntrustedText;
import wakeline.net.ConnectFailure;
import wakeline.net.ConnectFailureException;
import wakeline.net.route.OpenRoute;
import wakeline.net.route.Route;
import wakeline.net.ws.Dialer;
import wakeline.net.ws.WebSocketDialer;
import wakeline.net.ws.WebSocketEndpoint;

/**
 * Signs in on the socket of one dial: Kurahi challenges, we ask to connect, and it greets or
 * refuses. The link receives only the greeting or the refusal, as it would from Hermes. A server
 * that does not challenge never sees the token. All but {@link #start} runs on the socket's thread.
 */
final class KurahiHandshake implements WebSocketEndpoint, Dialer.Listener {
  private final KurahiEndpoint endpoint;
  private final Dialer.Listener link;
  private final CompletableFuture<Dialer.Socket> socket = new CompletableFuture<>();
  private String token = "";
  private boolean greeted;
  private @Nullable ConnectFailure refusal;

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
  public Upgrade upgrade(OpenRoute openRoute) throws ConnectFailureException {
    token = endpoint.token().get();
    return new Upgrade("/", List.of());
  }

  @Override
  public ConnectFailure explainRefusal(OpenRoute openRoute, int status) {
    try {
      HealthApi.anonymous(openRoute);
    } catch (ConnectFailureException e) {
      return e.failure();
    }
    return ConnectFailure.network(
        "Kurahi answers, but its WebSocket was turned away (HTTP %d). A proxy may be blocking it."
            .formatted(status));
  }

  @Override
  public void onFrame(String text) {
    if (greeted) {
      link.onFrame(text);
      return;
    }
    JsonNode frame = Json.parse(text);
    if (frame.path("event").asText().equals("connect.challenge")) {
      socket.join().send(connect());
    } else if (frame.path("id").asText().equals(KurahiProtocol.CONNECT)) {
      greeted = frame.path("ok").booleanValue();
      if (greeted) {
        link.onFrame(text);
      } else {
        endpoint.token().refused();
        refusal = explain(frame.path("error"));
        socket.join().abort();
      }
    }
  }

  @Override
  public void onClose(ConnectFailure failure) {
    link.onClose(Objects.requireNonNullElse(refusal, failure));
  }

  @Override
  public void onPreparing() {
    link.onPreparing();
  }

  @Override
  public void onOpen(@Nullable InetAddress localAddress) {
    link.onOpen(localAddress);
  }

  @Override
  public void onBytes() {
    link.onBytes();
  }

  @Override
  public void onPong(long number) {
    link.onPong(number);
  }

  /**
   * The id and the mode come from Kurahi's fixed lists. Even reading the config needs the admin
   * scope.
   */
  private String connect() {
    String version = KurahiHandshake.class.getPackage().getImplementationVersion();
    ObjectNode params =
        Json.object()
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
  private ConnectFailure explain(JsonNode error) {
    String message = error.path("message").asText();
    String words =
        UntrustedText.oneLine(token.isEmpty() ? message : message.replace(token, "[token]"));
    JsonNode expected = error.at("/details/expectedProtocol");
    if (expected.isInt()) {
      return new ConnectFailure(
          ConnectFailure.Kind.WRONG_SERVER,
          "This gateway speaks protocol %d, and Wakeline speaks Kurahi's protocol %d."
              .formatted(expected.intValue(), KurahiProtocol.VERSION));
    }
    if (error.path("retryable").booleanValue()) {
      return ConnectFailure.network("Kurahi turned the sign-in away for now: " + words);
    }
    if (token.isEmpty()) {
      return new ConnectFailure(ConnectFailure.Kind.SIGN_IN, "Kurahi needs its owner token.");
    }
    return new ConnectFailure(
        ConnectFailure.Kind.SIGN_IN,
        message.contains("token mismatch")
            ? "Kurahi refused the owner token."
            : "Kurahi refused the sign-in, and Wakeline can offer only the owner token: " + words);
  }
}
