package wakeline.simulation;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.function.Consumer;
import wakeline.loop.Loop;
import wakeline.net.ConnectFailure;
import wakeline.net.ws.Dialer;
import wakeline.simulation.gateway.SimulatedJson;

/** One socket. What is under way when the client aborts it can still arrive, at either end. */
public final class SimulatedSocket implements Dialer.Socket {
  /** The gateway's end, whose methods are called on its loop. */
  public interface Server {
    Loop loop();

    void accepted(SimulatedSocket socket);

    void received(SimulatedSocket socket, JsonNode frame);

    void closed(SimulatedSocket socket);
  }

  final Pipe up;
  final Pipe down;
  private final Dialer.Listener client;
  private final Server server;
  private final Consumer<JsonNode> tap;
  private final StringBuilder parts = new StringBuilder();
  private boolean aborted;
  private boolean wasCut;

  /** The tap sees each frame as it is written, by either end. */
  public SimulatedSocket(
      Pipe up, Pipe down, Dialer.Listener client, Server server, Consumer<JsonNode> tap) {
    this.up = up;
    this.down = down;
    this.client = client;
    this.server = server;
    this.tap = tap;
  }

  void connect() {
    toServer(
        () -> {
          down.put(() -> client.onOpen(null));
          server.accepted(this);
        });
  }

  @Override
  public boolean send(String text) {
    if (!aborted) {
      JsonNode frame = SimulatedJson.parse(text);
      tap.accept(frame);
      toServer(() -> server.received(this, frame));
    }
    return !aborted;
  }

  @Override
  public boolean sendPart(String part, boolean last) {
    parts.append(part);
    if (last) {
      send(parts.toString());
      parts.setLength(0);
    }
    return !aborted;
  }

  @Override
  public void ping(long number) {
    tap.accept(SimulatedJson.object().put("method", "ping"));
    toServer(() -> down.put(() -> client.onPong(number)));
  }

  @Override
  public void abort() {
    aborted = true;
    toServer(() -> server.closed(this));
  }

  public void toClient(JsonNode frame) {
    String text = frame.toString();
    tap.accept(frame);
    down.put(() -> client.onFrame(text));
  }

  /** The gateway's process has gone, which the client learns only if packets reach it. */
  public void hangUp() {
    up.destroy();
    down.put(() -> client.onClose(ConnectFailure.network("The connection broke.")));
  }

  /** Both ends are told, and what was under way is lost. */
  void reset(ConnectFailure failure) {
    up.destroy();
    down.destroy();
    client.onClose(failure);
    server.loop().execute(() -> server.closed(this));
  }

  void cut(SimulatedNetwork.Direction direction) {
    wasCut = true;
    if (direction != SimulatedNetwork.Direction.DOWN) {
      up.cut();
    }
    if (direction != SimulatedNetwork.Direction.UP) {
      down.cut();
    }
  }

  boolean wasCut() {
    return wasCut;
  }

  public boolean isAborted() {
    return aborted;
  }

  boolean works() {
    return !aborted && up.flows() && down.flows();
  }

  private void toServer(Runnable task) {
    up.put(() -> server.loop().execute(task));
  }
}
