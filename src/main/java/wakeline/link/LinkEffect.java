package wakeline.link;

import wakeline.net.ConnectFailure;

/** Describes one thing that the state machine asks its driver to do. */
sealed interface LinkEffect {

  record Dial(long generation) implements LinkEffect {}

  /** Drops the socket at once, with no closing handshake. */
  record Abort(long generation) implements LinkEffect {}

  /** Sends a WebSocket ping, and the protocol's own ping too if {@code rpc} is set. */
  record SendPing(long generation, long number, boolean rpc) implements LinkEffect {}

  /** Makes this generation the current one. */
  record Promote(long generation) implements LinkEffect {}

  /** Ends the current generation and fails its calls. */
  record Retire(ConnectFailure failure) implements LinkEffect {}

  record AddToTimeline(LinkEvent.Kind kind, String text) implements LinkEffect {}

  /** Writes a line to the log. A healthy link writes none. */
  record Log(String line) implements LinkEffect {}
}
