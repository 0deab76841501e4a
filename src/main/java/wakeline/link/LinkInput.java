package wakeline.link;

import java.net.InetAddress;
import org.jspecify.annotations.Nullable;

/** Everything that can happen to the link. */
sealed interface LinkInput {

  record Start() implements LinkInput {}

  record Stop() implements LinkInput {}

  /** Time has passed. A tick before any deadline changes nothing. */
  record Tick() implements LinkInput {}

  record Hinted(Hint hint) implements LinkInput {}

  /** Someone needs a fresh pong: a send, or a call that is taking long. */
  record Probe() implements LinkInput {}

  record TurnRunning(boolean running) implements LinkInput {}

  record Wrote(int bytes) implements LinkInput {}

  /** News from the socket that was dialled with this generation. */
  record FromSocket(long generation, News news) implements LinkInput {}

  /** What a socket can report. */
  sealed interface News {}

  /** A tunnel or a sign-in is still at work, under a deadline of its own. */
  record Preparing() implements News {}

  /** The dial goes on, and this is what to report if it runs out of time. */
  record Setback(Trouble trouble) implements News {}

  /** Some bytes, after the upgrade. */
  record Heard() implements News {}

  record Ready(boolean rpcPings, @Nullable InetAddress localAddress) implements News {}

  record Framed() implements News {}

  record Ponged(long number) implements News {}

  record Closed(Trouble trouble) implements News {}
}
