package wakeline.net.ws;

import java.net.InetAddress;
import org.jspecify.annotations.Nullable;
import wakeline.net.ConnectFailure;

/** Opens sockets to one gateway. No method here may block. */
public interface Dialer {
  /** No ping has this number. It is reported for a control frame that only shows life. */
  long NO_PING = 0;

  /** Starts a dial. It has no deadline of its own: the caller aborts it. */
  Socket dial(Listener listener);

  /** Dials only the address that the link is using, where there are several. */
  default Dialer inUse() {
    return this;
  }

  /** Controls one WebSocket, from the start of its dial. */
  interface Socket {
    /** Queues a text frame, or returns false if no byte of it will ever be written. */
    boolean send(String frame);

    /** Queues part of a text frame, so that pings can go between, or returns false. */
    default boolean sendPart(String part, boolean last) {
      return false;
    }

    void ping(long number);

    /** Returns how many bytes have come of a message that is still arriving, or else 0. */
    default long incomingBytes() {
      return 0;
    }

    /** The link has made this its current socket. A dial that greets too late is not promoted. */
    default void onPromoted() {}

    /** Drops the socket at once, in any state, and leaves no thread behind. */
    void abort();
  }

  /** Receives a socket's events in order, on any thread, and possibly still after an abort. */
  interface Listener {
    /** This repeats while a tunnel or a sign-in, which has its own timeout, holds up the dial. */
    default void onPreparing() {}

    /** The dial goes on, but should it run out of time, this is the best explanation so far. */
    default void onPartialFailure(ConnectFailure failure) {}

    default void onOpen(@Nullable InetAddress localAddress) {}

    /** Bytes arrived that do not yet make a whole frame, or a large one is still being decoded. */
    default void onBytes() {}

    void onFrame(String text);

    default void onPong(long number) {}

    void onClose(ConnectFailure failure);
  }
}
