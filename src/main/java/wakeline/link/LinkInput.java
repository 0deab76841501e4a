package wakeline.link;

import java.net.InetAddress;
import org.jspecify.annotations.Nullable;
import wakeline.net.ConnectFailure;

/** Describes one thing that has happened to the link. */
sealed interface LinkInput {

  record Start() implements LinkInput {}

  record Stop() implements LinkInput {}

  /** Time has passed. A tick before any deadline changes nothing. */
  record Tick() implements LinkInput {}

  record Triggered(ProbeTrigger trigger) implements LinkInput {}

  /** A send or a slow call needs a fresh pong. */
  record Probe() implements LinkInput {}

  record TurnRunning(boolean running) implements LinkInput {}

  /** A write is proven if it follows an ack, as a prompt or an approval does. */
  record Wrote(int bytes, boolean proven) implements LinkInput {}

  /** The socket that was dialled with this generation reported an event. */
  record FromSocket(long generation, SocketEvent event) implements LinkInput {}

  sealed interface SocketEvent {}

  /** A tunnel or a sign-in is still at work, under a deadline of its own. */
  record Preparing() implements SocketEvent {}

  /** The dial goes on, and this is what to report if it runs out of time. */
  record PartialFailure(ConnectFailure failure) implements SocketEvent {}

  /** The upgrade succeeded, or bytes arrived that do not yet make a frame. */
  record BytesReceived() implements SocketEvent {}

  record Ready(boolean rpcPings, @Nullable InetAddress localAddress) implements SocketEvent {}

  record FrameReceived() implements SocketEvent {}

  record PongReceived(long number) implements SocketEvent {}

  record Closed(ConnectFailure failure) implements SocketEvent {}
}
