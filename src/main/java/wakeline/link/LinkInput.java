package wakeline.link;

import java.net.InetAddress;
import org.jspecify.annotations.Nullable;
import wakeline.net.ConnectFailure;

/** Everything that can happen to the link. */
sealed interface LinkInput {

  record Start() implements LinkInput {}

  record Stop() implements LinkInput {}

  /** Time has passed. A tick before any deadline changes nothing. */
  record Tick() implements LinkInput {}

  record Triggered(ProbeTrigger trigger) implements LinkInput {}

  /** Someone needs a fresh pong: a send, or a call that is taking long. */
  record Probe() implements LinkInput {}

  record TurnRunning(boolean running) implements LinkInput {}

  record Wrote(int bytes) implements LinkInput {}

  /** News from the socket that was dialled with this generation. */
  record FromSocket(long generation, SocketEvent event) implements LinkInput {}

  /** What a socket can report. */
  sealed interface SocketEvent {}

  /** A tunnel or a sign-in is still at work, under a deadline of its own. */
  record Preparing() implements SocketEvent {}

  /** The dial goes on, and this is what to report if it runs out of time. */
  record PartialFailure(ConnectFailure failure) implements SocketEvent {}

  /** Some bytes, after the upgrade. */
  record BytesReceived() implements SocketEvent {}

  record Ready(boolean rpcPings, @Nullable InetAddress localAddress) implements SocketEvent {}

  record FrameReceived() implements SocketEvent {}

  record PongReceived(long number) implements SocketEvent {}

  record Closed(ConnectFailure failure) implements SocketEvent {}
}
