package wakeline.chat.model;

import wakeline.chat.port.RemoteChat;

/** A live event in one chat. */
public sealed interface TurnEvent {

  /** A turn began, whichever client sent its prompt. */
  record Started() implements TurnEvent {}

  /** The reply continues with this text. */
  record Text(String text) implements TurnEvent {}

  /** The model's reasoning continues with this text. */
  record Thought(String text) implements TurnEvent {}

  /** The chat's usage has changed. */
  record Used(Usage usage) implements TurnEvent {}

  /** The turn is delayed for this reason, such as a retry. */
  record Status(String text) implements TurnEvent {}

  /** A tool call began or ended. */
  record ToolUsed(Entry.Tool tool) implements TurnEvent {}

  /**
   * The turn is over.
   *
   * @param text the reply's last part, or the error
   */
  record Ended(TurnEnding ending, String text, Usage usage) implements TurnEvent {
    public Ended(TurnEnding ending, String text) {
      this(ending, text, Usage.UNKNOWN);
    }
  }

  /** Wakeline has asked the gateway to stop the turn, for a reason that the user is shown. */
  record Stopping(String reason) implements TurnEvent {}

  /** {@link RemoteChat#lostCall} has changed, and nothing else has. */
  record LostCallChanged() implements TurnEvent {}

  /** Events were lost here, so the text that follows does not continue what came before. */
  record Gap() implements TurnEvent {}

  /** The chat has changed in a way that only a snapshot can show. */
  record Changed() implements TurnEvent {}

  /** The gateway reported an error, which may or may not have ended the turn. */
  record Problem(String text) implements TurnEvent {}

  /** The gateway has not made a change of model that it had put off until a turn was over. */
  record ModelUnchanged(String message) implements TurnEvent {}

  /** The turn waits for the user. */
  record Asked(Request request) implements TurnEvent {}

  /** A request no longer waits. */
  record Withdrawn(String requestId, boolean expired) implements TurnEvent {}

  /** Compression moved the chat to a new stored id. */
  record Moved(String storedId) implements TurnEvent {}

  /** A subagent or a background process has begun, made progress or ended. */
  record TaskChanged(BackgroundTask task) implements TurnEvent {}

  /** {@link RemoteChat#settings} has changed. */
  record SettingsChanged() implements TurnEvent {}

  /** The chat got a title. */
  record Titled(String title) implements TurnEvent {}
}
