package wakeline.simulation;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Predicate;
import wakeline.hermes.rest.RestReader;
import wakeline.loop.FakeLoop;
import wakeline.loop.Loop;
import wakeline.net.ConnectFailure;
import wakeline.net.ws.Dialer;
import wakeline.simulation.gateway.SimulatedGateway;
import wakeline.simulation.gateway.SimulatedJson;

/** All that lies between the app and the gateway, and the ways in which it breaks. */
public final class SimulatedNetwork implements Dialer {
  /** Which packets a cut swallows; up is towards the gateway. */
  public enum Direction {
    UP,
    DOWN,
    BOTH
  }

  private final FakeLoop time;
  private final SimulatedGateway gateway;
  private Duration latency;
  private final List<SimulatedSocket> sockets = new ArrayList<>();
  private final List<Consumer<JsonNode>> taps = new CopyOnWriteArrayList<>();
  private final List<SimulatedRequest> requests = new ArrayList<>();
  private boolean offline;

  SimulatedNetwork(FakeLoop time, SimulatedGateway gateway, Duration latency) {
    this.time = time;
    this.gateway = gateway;
    this.latency = latency;
  }

  @Override
  public SimulatedSocket dial(Listener listener) {
    var socket =
        new SimulatedSocket(
            new Pipe(time, latency),
            new Pipe(time, latency),
            listener,
            gateway.process(),
            frame -> taps.forEach(tap -> tap.accept(frame)));
    sockets.add(socket);
    if (offline) {
      socket.cut(Direction.BOTH);
    }
    if (gateway.isUp()) {
      socket.connect();
    } else {
      socket.hangUp();
    }
    return socket;
  }

  /**
   * Returns the REST routes. Each request has a connection of its own, and the taps see it as a
   * frame with the method {@code GET}.
   */
  RestReader rest(Loop app) {
    return (path, onBytes, done) -> {
      var request = new SimulatedRequest(time, latency, app, onBytes, done);
      requests.removeIf(SimulatedRequest::isOver);
      requests.add(request);
      JsonNode frame = SimulatedJson.object().put("method", "GET").put("params", path);
      taps.forEach(tap -> tap.accept(frame));
      if (offline) {
        request.cut();
      }
      request.send(gateway, path);
      return request;
    };
  }

  public void latencyOfNewSockets(Duration next) {
    latency = next;
  }

  public void tap(Consumer<JsonNode> tap) {
    taps.add(tap);
  }

  /** Acts once, as the next such frame is written and before it can arrive. */
  public void at(Predicate<JsonNode> which, Runnable action) {
    taps.add(
        new Consumer<>() {
          @Override
          public void accept(JsonNode frame) {
            if (which.test(frame) && taps.remove(this)) {
              time.execute(action);
            }
          }
        });
  }

  /** Silently, and only for the sockets that exist now. */
  public void cut(Direction direction) {
    sockets.stream().filter(socket -> !socket.isAborted()).forEach(socket -> socket.cut(direction));
    requests.forEach(SimulatedRequest::cut);
  }

  public void goOffline() {
    offline = true;
    cut(Direction.BOTH);
  }

  /** New sockets work again. The old ones stay cut. */
  public void goOnline() {
    offline = false;
  }

  /** Delivers what every cut has held back, on abandoned sockets too. */
  public void deliverLate() {
    for (SimulatedSocket socket : List.copyOf(sockets)) {
      socket.up.release();
      socket.down.release();
    }
  }

  public void reset() {
    closeSockets(ConnectFailure.network("The connection was reset."));
    requests.forEach(SimulatedRequest::fail);
  }

  public void closeSockets(ConnectFailure failure) {
    List.copyOf(sockets).forEach(socket -> socket.reset(failure));
    sockets.clear();
  }

  void appDied() {
    sockets.stream().filter(socket -> !socket.isAborted()).forEach(SimulatedSocket::abort);
  }

  boolean isCut() {
    return sockets.stream().noneMatch(SimulatedSocket::works);
  }
}
