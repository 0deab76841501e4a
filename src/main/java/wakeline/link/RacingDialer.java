package wakeline.link;

import java.net.InetAddress;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Dials several ways to one gateway at once. The first to greet wins, and the rest are aborted. */
public final class RacingDialer implements Dialer {
  private final List<Dialer> dialers;
  private final Protocol protocol;
  private volatile int indexInUse;

  public RacingDialer(List<Dialer> dialers, Protocol protocol) {
    this.dialers = List.copyOf(dialers);
    this.protocol = protocol;
  }

  /** The index of the dialer that the link last came up on, or else 0. Any thread may ask. */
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

  /** The nearer a dial came to the gateway, the more its trouble says. */
  private static int weight(Trouble trouble) {
    return switch (trouble.kind()) {
      case SIGN_IN -> 4;
      case TOO_LARGE -> 3;
      case WRONG_SERVER -> 1;
      case NETWORK ->
          trouble.fingerprint().isPresent() || trouble.remedy() == Remedy.ALLOW_PLAIN_HTTP ? 2 : 0;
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
    public void promoted() {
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

    private synchronized void greeted(Lane lane) {
      if (winner == null && !aborted) {
        winner = lane;

        lanes.stream().filter(other -> !other.equals(lane)).forEach(Lane::abort);
        listener.opened(lane.localAddress);
      }
    }

    private synchronized void fellShort(Lane lane, Trouble trouble, boolean ended) {
      if (winner != null || aborted) {
        return;
      }
      lane.trouble = trouble;
      lane.ended = ended;
      if (lanes.stream().allMatch(each -> each.ended)) {
        listener.closed(mostTelling());
      } else if (weight(trouble) > 0) {
        listener.setback(mostTelling());
      }
    }

    /** Of equals, the first in the user's order. */
    private Trouble mostTelling() {
      Trouble best =
          lanes.stream()
              .map(lane -> lane.trouble)
              .filter(Objects::nonNull)
              .max(Comparator.comparingInt(RacingDialer::weight))
              .orElseThrow();
      // Another address may be a different Hermes, or take these credentials once it is back.
      boolean allRefused =
          lanes.stream().allMatch(lane -> lane.trouble != null && isRefusal(lane.trouble));
      return isRefusal(best) && !allRefused
          ? Trouble.network(best.sentence() + " Another address is still being tried.")
          : best;
    }

    private static boolean isRefusal(Trouble trouble) {
      return trouble.kind() == Trouble.Kind.SIGN_IN;
    }

    private final class Lane implements Listener {
      private volatile @Nullable Socket socket;
      private @Nullable InetAddress localAddress;
      private @Nullable Trouble trouble;
      private boolean ended;

      void abort() {
        Socket dialled = socket;
        if (dialled != null) {
          dialled.abort();
        }
      }

      @Override
      public void preparing() {
        listener.preparing();
      }

      @Override
      public void opened(@Nullable InetAddress local) {
        localAddress = local;
        fellShort(this, Trouble.NEVER_READY, false);
      }

      @Override
      public void heard() {
        if (equals(winner)) {
          listener.heard();
        }
      }

      @Override
      public void frame(String text) {
        if (winner == null && protocol.decode(text) instanceof Protocol.Greeting) {
          greeted(this);
        }
        if (equals(winner)) {
          listener.frame(text);
        }
      }

      @Override
      public void pong(long number) {
        if (equals(winner)) {
          listener.pong(number);
        }
      }

      @Override
      public void closed(Trouble cause) {
        if (equals(winner)) {
          listener.closed(cause);
        } else {
          fellShort(this, cause, true);
        }
      }
    }
  }
}
