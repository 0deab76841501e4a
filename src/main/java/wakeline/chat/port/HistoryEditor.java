package wakeline.chat.port;

import java.util.Optional;
import java.util.function.Consumer;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.RewindTarget;
import wakeline.link.CallResult;

/** Changes one attached chat's stored history. A call is made once, and nothing here repeats it. */
public interface HistoryEditor {
  String MOVED_ON = "The chat has changed on the gateway since you last saw it.";

  boolean isOffered();

  /**
   * Returns whether {@link #rewind} also runs the replacement. Otherwise the caller sends it
   * afterwards.
   */
  boolean submitsReplacement();

  /**
   * Removes a prompt and all that follows it, unless the gateway's last row is not the one that the
   * user saw.
   */
  void rewind(
      RewindTarget target, Optional<OutboxMessage> replacement, Consumer<CallResult<Boolean>> done);

  /**
   * Copies the whole chat, and reports the stored id of the copy, or an empty string if that is
   * unknown.
   */
  void branch(Consumer<CallResult<String>> done);
}
