package wakeline.health.restart;

/** What came of asking for a restart. None of these says that the gateway is back. */
public sealed interface Answer {

  /** For the user. */
  String sentence();

  /** The request was taken. */
  record Taken(String sentence) implements Answer {}

  /** The request may or may not have arrived, so it must not be sent again. */
  record Lost(String sentence) implements Answer {}

  /** Work is running, and the gateway restarts only if it may interrupt that. */
  record Busy(String sentence) implements Answer {}

  /** Nothing was restarted. */
  record Refused(String sentence) implements Answer {}
}
