package wakeline.link;

import wakeline.net.ConnectFailure;

/** What the state machine asks its driver to do, in order. */
sealed interface LinkEffect {

  record Dial(long generation) implements LinkEffect {}

  /** Drop the socket at once, with no closing handshake. */
  record Abort(long generation) implements LinkEffect {}

  /** Send a WebSocket ping, and the protocol's own ping too if {@code rpc}. */
  record SendPing(long generation, long number, boolean rpc) implements LinkEffect {}

  /** This generation is now the current one. */
  record Promote(long generation) implements LinkEffect {}

  /** The current generation has ended. */
  record Retire(ConnectFailure failure) implements LinkEffect {}

  record AddToTimeline(LinkEvent.Kind kind, String text) implements LinkEffect {}

  /** A line for the log. A healthy link writes none. */
  record Log(String line) implements LinkEffect {}
}
