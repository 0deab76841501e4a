package wakeline.hermes.chat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import wakeline.chat.model.TurnEvent;
import wakeline.chat.port.ChatDirectory;
import wakeline.chat.port.ChatGateway;
import wakeline.chat.port.RemoteActivity;
import wakeline.chat.port.RemoteChat;
import wakeline.hermes.chat.canonical.CanonicalClient;
import wakeline.hermes.chat.common.ChatSocket;
import wakeline.hermes.chat.serve.ServeClient;
import wakeline.hermes.chat.serve.ServeRest;
import wakeline.hermes.rest.BackgroundRestReader;
import wakeline.hermes.rest.HermesRest;
import wakeline.hermes.rest.RestReader;
import wakeline.hermes.wire.Dialect;
import wakeline.io.Json;
import wakeline.link.JsonRpcGatewayClient;
import wakeline.link.PingAck;
import wakeline.loop.Loop;

/** Chats over a link to Hermes, in whichever dialect the current socket speaks. */
public final class HermesChatGateway implements ChatGateway {
  private final JsonRpcGatewayClient link;
  private final ChatSocket socket;
  private final ServeClient serve;
  private final CanonicalClient canonical;
  private final List<Listener> listeners = new ArrayList<>();
  private boolean turnRunning;

  /** Creates a gateway that only reads over REST. The link must not be started yet. */
  public HermesChatGateway(
      Loop loop, JsonRpcGatewayClient link, RestReader reader, String profile) {
    this(new ChatSocket(loop, link, profile), reader, Optional.empty());
  }

  /**
   * Creates the gateway. The link must not be started yet.
   *
   * @param rest scoped to the same profile
   * @param background where REST calls may block
   * @param profile the Hermes profile that every chat is in; empty means the gateway's own
   */
  public HermesChatGateway(
      Loop loop, JsonRpcGatewayClient link, HermesRest rest, Executor background, String profile) {
    this(
        new ChatSocket(loop, link, profile),
        new BackgroundRestReader(rest, background, loop),
        Optional.of(new ServeRest(profile, rest, background, loop)));
  }

  private HermesChatGateway(ChatSocket socket, RestReader reader, Optional<ServeRest> rest) {
    this.link = socket.link();
    this.socket = socket;
    this.serve = new ServeClient(socket, reader, rest);
    this.canonical = new CanonicalClient(socket, reader);
    link.addListener(new SocketListener());
  }

  /** Reports each method that chats need and that the canonical listener does not support. */
  public void onRefusedCall(Consumer<String> listener) {
    canonical.onRefusedCall(listener);
  }

  @Override
  public void setListener(Listener listener) {
    listeners.add(listener);
  }

  @Override
  public ChatDirectory directory() {
    return socket.dialect() == Dialect.CANONICAL ? canonical.directory() : serve.directory();
  }

  @Override
  public RemoteActivity activity() {
    return socket.dialect() == Dialect.CANONICAL ? canonical.activity() : serve.activity();
  }

  @Override
  public RemoteChat chat(Consumer<TurnEvent> events) {
    return new DialectChat(
        socket,
        () -> socket.dialect() == Dialect.CANONICAL ? canonical.chat(events) : serve.chat(events));
  }

  @Override
  public void ping(Consumer<Optional<PingAck>> callback) {
    link.ping(callback);
  }

  @Override
  public boolean isFresh(PingAck ack) {
    return link.isFresh(ack);
  }

  @Override
  public long incomingBytes() {
    return link.incomingBytes();
  }

  @Override
  public void setTurnRunning(boolean running) {
    if (running != turnRunning) {
      turnRunning = running;
      link.setTurnRunning(running);
    }
  }

  @Override
  public void announceMedia() {
    socket.setShowsMedia();
  }

  @Override
  public void onTyping() {
    link.onTyping();
  }

  private final class SocketListener implements JsonRpcGatewayClient.Listener {
    @Override
    public void onConnected(JsonNode greeting) {
      socket.onConnected(greeting);
      listeners.forEach(Listener::onConnected);
    }

    @Override
    public void onPush(JsonNode frame) {
      if (Json.text(frame.path("params"), "type").equals("sessions.changed")) {
        listeners.forEach(Listener::onChatsChanged);
      } else {
        socket.router().route(frame);
      }
    }

    @Override
    public void onDisconnected() {
      socket.router().onDisconnected();
      canonical.onDisconnected();
      listeners.forEach(Listener::onDisconnected);
    }
  }
}
