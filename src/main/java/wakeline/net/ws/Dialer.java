package wakeline.net.ws;

import java.net.InetAddress;
import org.jspecify.annotations.Nullable;
import wakeline.net.ConnectFailure;

/** Opens sockets to one gateway. No method here may block. */
public interface Dialer {

  /** Starts a dial. It has no deadline of its own: the caller aborts it. */
  Socket dial(Listener listener);

  /** Dials only the address that the link is using, where there are several. */
  default Dialer inUse() {
    return this;
  }

  /** One WebSocket, from the start of its dial. */
  interface Socket {
    /** Queues a text frame. False means that no byte of it will ever be written. */
    boolean send(String frame);

    /** Queues part of a text frame, so that pings can go between. False if it cannot. */
    default boolean sendPart(String part, boolean last) {
      return false;
    }

    void ping(long number);

    /** The link has made this its current socket. A dial that greets too late never hears this. */
    default void onPromoted() {}

    /** Drops the socket at once, in any state, and leaves no thread behind. */
    void abort();
  }

  /** Called on any thread, in order, and possibly still after an abort. */
  interface Listener {
    /** Repeated while a tunnel or a sign-in, which has a deadline of its own, holds up the dial. */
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
