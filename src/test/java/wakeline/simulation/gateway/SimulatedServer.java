package wakeline.simulation.gateway;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.java_websocket.WebSocket;
import org.java_websocket.drafts.Draft_6455;
import org.java_websocket.exceptions.WebsocketNotConnectedException;
import org.java_websocket.handshake.ClientHandshake;
import org.java_websocket.protocols.Protocol;
import org.java_websocket.server.WebSocketServer;
import wakeline.loop.FakeLoop;
import wakeline.net.ConnectFailure;
import wakeline.net.ws.Dialer;
import wakeline.simulation.Pipe;
import wakeline.simulation.SimulatedSocket;

/** The simulated gateway on a loopback WebSocket, for the contract suite. It has no REST routes. */
public final class SimulatedServer implements AutoCloseable {
  private static final Duration TICK = Duration.ofMillis(5);

  /** The one thread that touches the simulation. */
  private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();

  private final FakeLoop time = new FakeLoop();
  private final CompletableFuture<Void> started = new CompletableFuture<>();
  private final Listener listener = new Listener();
  private final SimulatedGateway gateway;

  /** Takes the name of a dialect: {@code OLD}, {@code STANDALONE} or {@code CANONICAL}. */
  public SimulatedServer(String dialect) {
    gateway =
        new SimulatedGateway(
            time, new SplittableRandom(1), SimulatedGateway.Dialect.valueOf(dialect));
    gateway.followsModelScript = true;
    gateway.onBadCall = _ -> {};
    var _ =
        thread.scheduleWithFixedDelay(
            () -> time.advance(TICK), 0, TICK.toMillis(), TimeUnit.MILLISECONDS);
    listener.start();
    started.join();
  }

  /** Makes the canonical listener a build without this method or parameter. */
  public SimulatedServer lacking(String name) {
    thread.execute(() -> ((CanonicalProcess) gateway.process()).lacks.add(name));
    return this;
  }

  public URI url() {
    return URI.create("http://127.0.0.1:" + listener.getPort());
  }

  @Override
  public void close() {
    try (thread) {
      listener.stop();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** A client with a ticket asks for the canonical subprotocol, and any other for none. */
  private static Draft_6455 draft() {
    return new Draft_6455(List.of(), List.of(new Protocol("hermes-gateway-v1"), new Protocol("")));
  }

  private static JsonNode parseOrMissing(String text) {
    try {
      return SimulatedJson.parse(text);
    } catch (UncheckedIOException notJson) {
      return MissingNode.getInstance();
    }
  }

  private final class Listener extends WebSocketServer {
    Listener() {
      super(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), 0), 1, List.of(draft()));
    }

    @Override
    public void onStart() {
      started.complete(null);
    }

    @Override
    public void onOpen(WebSocket socket, ClientHandshake handshake) {
      var pipe = new Pipe(time, Duration.ZERO);
      var simulated =
          new SimulatedSocket(pipe, pipe, new ToClient(socket), gateway.process(), _ -> {});
      socket.setAttachment(simulated);
      thread.execute(() -> gateway.process().accepted(simulated));
    }

    @Override
    public void onMessage(WebSocket socket, String text) {
      thread.execute(
          () -> gateway.process().received(socket.getAttachment(), parseOrMissing(text)));
    }

    @Override
    public void onClose(WebSocket socket, int code, String reason, boolean remote) {
      thread.execute(() -> gateway.process().closed(socket.getAttachment()));
    }

    @Override
    public void onError(WebSocket socket, Exception error) {
      started.completeExceptionally(error);
    }
  }

  private record ToClient(WebSocket socket) implements Dialer.Listener {
    @Override
    public void onFrame(String text) {
      try {
        socket.send(text);
      } catch (WebsocketNotConnectedException _) {
        // The gateway has yet to hear that the client has gone.
      }
    }

    @Override
    public void onOpen(InetAddress localAddress) {}

    @Override
    public void onBytes() {}

    @Override
    public void onPong(long number) {}

    @Override
    public void onClose(ConnectFailure failure) {}
  }
}
