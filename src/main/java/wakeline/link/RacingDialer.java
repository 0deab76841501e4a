package wakeline.link;

import java.net.InetAddress;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import wakeline.net.ConnectFailure;
import wakeline.net.Remedy;
import wakeline.net.ws.Dialer;

/** Dials several endpoints of one gateway at once, and keeps only the first that greets. */
public final class RacingDialer implements Dialer {
  private final List<Dialer> dialers;
  private final WireProtocol protocol;
  private volatile int indexInUse;

  public RacingDialer(List<Dialer> dialers, WireProtocol protocol) {
    this.dialers = List.copyOf(dialers);
    this.protocol = protocol;
  }

  /** Returns the index of the dialer that last connected, or else 0. Any thread may ask. */
  public int indexInUse() {
    return indexInUse;
  }

  @Override
  public Dialer inUse() {
    return dialers.get(indexInUse);
  }

  @Override
  public Socket dial(Listener listener) {
    return dialers.size() == 1 ? dialers.getFirst().dial(listener) : new Race(listener).start();
  }

  /** A failure is more informative the nearer its dial came to the gateway. */
  private static int weight(ConnectFailure failure) {
    return switch (failure.kind()) {
      case SIGN_IN -> 4;
      case TOO_LARGE -> 3;
      case WRONG_SERVER -> 1;
      case NETWORK ->
          failure.fingerprint().isPresent() || failure.remedy() == Remedy.ALLOW_PLAIN_HTTP ? 2 : 0;
    };
  }

  private final class Race implements Socket {
    private final Listener listener;
    private final List<Lane> lanes = new ArrayList<>();
    private volatile @Nullable Lane winner;
    private boolean aborted;

    Race(Listener listener) {
      this.listener = listener;
      dialers.forEach(_ -> lanes.add(new Lane()));
    }

    /** Holds the lock, so that no lane's thread can win before every lane has its socket. */
    synchronized Race start() {
      for (int i = 0; i < lanes.size() && winner == null; i++) {
        lanes.get(i).socket = dialers.get(i).dial(lanes.get(i));
      }
      return this;
    }

    @Override
    public boolean send(String frame) {
      Socket socket = winningSocket();
      return socket != null && socket.send(frame);
    }

    @Override
    public boolean sendPart(String part, boolean last) {
      Socket socket = winningSocket();
      return socket != null && socket.sendPart(part, last);
    }

    @Override
    public void ping(long number) {
      Socket socket = winningSocket();
      if (socket != null) {
        socket.ping(number);
      }
    }

    @Override
    public long incomingBytes() {
      Socket socket = winningSocket();
      return socket == null ? 0 : socket.incomingBytes();
    }

    @Override
    public void onPromoted() {
      indexInUse = lanes.indexOf(winner);
    }

    @Override
    public synchronized void abort() {
      aborted = true;
      lanes.forEach(Lane::abort);
    }

    private @Nullable Socket winningSocket() {
      Lane lane = winner;
      return lane == null ? null : lane.socket;
    }

    private synchronized void onGreeting(Lane lane) {
      if (winner == null && !aborted) {
        winner = lane;

        lanes.stream().filter(other -> !other.equals(lane)).forEach(Lane::abort);
        listener.onOpen(lane.localAddress);
      }
    }

    private synchronized void onFailure(Lane lane, ConnectFailure failure, boolean ended) {
      if (winner != null || aborted) {
        return;
      }
      lane.failure = failure;
      lane.ended = ended;
      if (lanes.stream().allMatch(each -> each.ended)) {
        listener.onClose(bestFailure());
      } else if (weight(failure) > 0) {
        listener.onPartialFailure(bestFailure());
      }
    }

    /** Among equal failures, the first in the user's order wins. */
    private ConnectFailure bestFailure() {
      ConnectFailure best =
          lanes.stream()
              .map(lane -> lane.failure)
              .filter(Objects::nonNull)
              .max(Comparator.comparingInt(RacingDialer::weight))
              .orElseThrow();
      // Another address may be a different Hermes, or take these credentials once it is back.
      boolean allRefused =
          lanes.stream().allMatch(lane -> lane.failure != null && isRefusal(lane.failure));
      return isRefusal(best) && !allRefused
          ? ConnectFailure.network(best.message() + " Another address is still being tried.")
          : best;
    }

    private static boolean isRefusal(ConnectFailure failure) {
      return failure.kind() == ConnectFailure.Kind.SIGN_IN;
    }

    private final class Lane implements Listener {
      private volatile @Nullable Socket socket;
      private @Nullable InetAddress localAddress;
      private @Nullable ConnectFailure failure;
      private boolean ended;

      void abort() {
        Socket dialled = socket;
        if (dialled != null) {
          dialled.abort();
        }
      }

      @Override
      public void onPreparing() {
        listener.onPreparing();
      }

      @Override
      public void onOpen(@Nullable InetAddress local) {
        localAddress = local;
        onFailure(this, ConnectFailure.NEVER_READY, false);
      }

      @Override
      public void onBytes() {
        if (equals(winner)) {
          listener.onBytes();
        }
      }

      @Override
      public void onFrame(String text) {
        if (winner == null && protocol.decode(text) instanceof WireProtocol.Greeting) {
          onGreeting(this);
        }
        if (equals(winner)) {
          listener.onFrame(text);
        }
      }

      @Override
      public void onPong(long number) {
        if (equals(winner)) {
          listener.onPong(number);
        }
      }

      @Override
      public void onClose(ConnectFailure cause) {
        if (equals(winner)) {
          listener.onClose(cause);
        } else {
          onFailure(this, cause, true);
        }
      }
    }
  }
}
