package wakeline.simulation;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Predicate;
import wakeline.hermes.chat.serve.ToolCallFinder;
import wakeline.loop.FakeLoop;
import wakeline.loop.Loop;
import wakeline.net.ws.Dialer;

/** All that lies between the app and the gateway, and the ways in which it breaks. */
final class Network implements Dialer {
  /** Which packets a cut swallows; up is towards the gateway. */
  enum Direction {
    UP,
    DOWN,
    BOTH
  }

  private final FakeLoop time;
  private final Gateway gateway;
  private Duration latency;
  private final List<Wire> wires = new ArrayList<>();
  private final List<Consumer<JsonNode>> taps = new CopyOnWriteArrayList<>();
  private boolean offline;

  Network(FakeLoop time, Gateway gateway, Duration latency) {
    this.time = time;
    this.gateway = gateway;
    this.latency = latency;
  }

  @Override
  public Wire dial(Listener listener) {
    var wire =
        new Wire(
            new Pipe(time, latency),
            new Pipe(time, latency),
            listener,
            gateway.process(),
            frame -> taps.forEach(tap -> tap.accept(frame)));
    wires.add(wire);
    if (offline) {
      wire.cut(Direction.BOTH);
    }
    if (gateway.isUp()) {
      wire.connect();
    } else {
      wire.hangUp();
    }
    return wire;
  }

  /** The REST look at a chat's stored rows, which takes a connection of its own. */
  ToolCallFinder toolCallFinder(Loop app) {
    return (storedId, done) ->
        time.schedule(
            latency,
            () -> {
              Optional<ToolCallFinder.TurnCalls> calls =
                  offline || !gateway.isUp()
                      ? Optional.empty()
                      : gateway.find(storedId).map(StoredChat::openCalls);
              app.schedule(latency, () -> done.accept(calls));
            });
  }

  void latencyOfNewSockets(Duration next) {
    latency = next;
  }

  void tap(Consumer<JsonNode> tap) {
    taps.add(tap);
  }

  /** Acts once, as the next such frame is written and before it can arrive. */
  void at(Predicate<JsonNode> which, Runnable action) {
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
  void cut(Direction direction) {
    wires.stream().filter(wire -> !wire.isAborted()).forEach(wire -> wire.cut(direction));
  }

  void goOffline() {
    offline = true;
    cut(Direction.BOTH);
  }

  /** New sockets work again. The old ones stay cut. */
  void goOnline() {
    offline = false;
  }

  /** Delivers what every cut has held back, on abandoned sockets too. */
  void deliverLate() {
    for (Wire wire : List.copyOf(wires)) {
      wire.up.release();
      wire.down.release();
    }
  }

  void reset() {
    List.copyOf(wires).forEach(Wire::reset);
    wires.clear();
  }

  void appDied() {
    wires.stream().filter(wire -> !wire.isAborted()).forEach(Wire::abort);
  }

  boolean isCut() {
    return wires.stream().noneMatch(Wire::works);
  }
}
