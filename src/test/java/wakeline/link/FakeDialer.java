package wakeline.link;

import java.net.InetAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import wakeline.loop.Durations;
import wakeline.loop.FakeLoop;
import wakeline.net.ConnectFailure;
import wakeline.net.ws.Dialer;

/** A network and a gateway in fake time. By default it greets and answers pings at once. */
final class FakeDialer implements Dialer {
  static final InetAddress LOCAL = InetAddress.ofLiteral("192.0.2.7");
  static final ConnectFailure REFUSED = ConnectFailure.network("Nothing is listening.");

  final List<FakeSocket> sockets = new ArrayList<>();
  Consumer<FakeSocket> onDial = FakeSocket::greet;
  Supplier<Duration> roundTrip = () -> Duration.ZERO;
  boolean heartbeat = true;

  private final FakeLoop loop;
  private Duration thawAt = Duration.ZERO;

  FakeDialer(FakeLoop loop) {
    this.loop = loop;
  }

  @Override
  public Socket dial(Listener listener) {
    var socket = new FakeSocket(listener);
    sockets.add(socket);
    onDial.accept(socket);
    return socket;
  }

  void failDials(ConnectFailure failure) {
    onDial = socket -> socket.listener.onClose(failure);
  }

  void swallowDials() {
    onDial = _ -> {};
  }

  void acceptDials() {
    onDial = FakeSocket::greet;
  }

  /** Holds every answer, on every socket. */
  void freeze(Duration length) {
    thawAt = loop.elapsed().plus(length);
  }

  List<Long> dialTimes() {
    return sockets.stream().map(socket -> socket.dialledAt).toList();
  }

  /** One socket. Its times are in milliseconds. */
  final class FakeSocket implements Socket {
    final Listener listener;
    final long dialledAt = loop.elapsed().toMillis();
    final List<String> sent = new ArrayList<>();
    final List<Long> pingTimes = new ArrayList<>();
    boolean answersPings = true;
    boolean full;
    Duration timePerPart = Duration.ZERO;
    Duration uplinkFreeAt = Duration.ZERO;
    final StringBuilder parts = new StringBuilder();
    int aborts;
    private Duration lastAnswerAt = Duration.ZERO;

    private FakeSocket(Listener listener) {
      this.listener = listener;
    }

    void greet() {
      answer(
          () -> {
            listener.onOpen(LOCAL);
            listener.onFrame(
                """
                {"method":"event","params":{"type":"gateway.ready","payload":{"heartbeat":%s}}}"""
                    .formatted(heartbeat));
          });
    }

    void cut() {
      answersPings = false;
    }

    void push() {
      listener.onFrame("{\"method\":\"event\",\"params\":{\"type\":\"message.delta\"}}");
    }

    void reply(long id) {
      listener.onFrame("{\"id\":" + id + ",\"result\":\"done\"}");
    }

    void pongLastPing() {
      listener.onPong(pingTimes.size());
    }

    @Override
    public boolean send(String frame) {
      return !full && sent.add(frame);
    }

    @Override
    public boolean sendPart(String part, boolean last) {
      parts.append(part);
      uplinkFreeAt = Durations.max(uplinkFreeAt, loop.elapsed()).plus(timePerPart);
      if (last) {
        sent.add(parts.toString());
        parts.setLength(0);
      }
      return true;
    }

    @Override
    public void ping(long number) {
      if (number > 0) {
        pingTimes.add(loop.elapsed().toMillis());
      }
      if (answersPings) {
        answer(() -> listener.onPong(number));
      }
    }

    @Override
    public void abort() {
      aborts++;
    }

    /** Answers keep their order, as on TCP. */
    private void answer(Runnable delivery) {
      Duration arrival =
          Durations.max(Durations.max(loop.elapsed(), uplinkFreeAt), thawAt).plus(roundTrip.get());
      lastAnswerAt = Durations.max(lastAnswerAt, arrival);
      loop.schedule(lastAnswerAt.minus(loop.elapsed()), delivery);
    }
  }
}
