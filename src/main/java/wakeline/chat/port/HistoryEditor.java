package wakeline.chat.port;

import java.util.Optional;
import java.util.function.Consumer;
import wakeline.chat.model.OutboxMessage;
import wakeline.chat.model.RewindTarget;
import wakeline.link.CallResult;

/** Changes one attached chat's stored history. A call is made once, and nothing here repeats it. */
public interface HistoryEditor {
  String MOVED_ON = "The chat has changed on the gateway since you last saw it.";

  String JOINED =
      "Hermes joins this message to the one before it, which got no reply. Choose that one instead.";

  boolean isOffered();

  /**
   * Returns whether {@link #rewind} also runs the replacement. Otherwise the caller sends it
   * afterwards.
   */
  boolean submitsReplacement();

  /**
   * Removes a prompt and all that follows it, unless the gateway's last row is not the one that the
   * user saw. Unless the gateway answers, the replacement's images may stay staged.
   */
  void rewind(
      RewindTarget target, Optional<OutboxMessage> replacement, Consumer<CallResult<Boolean>> done);

  /**
   * Copies the whole chat, and reports the stored id of the copy, or an empty string if that is
   * unknown.
   */
  void branch(Consumer<CallResult<String>> done);
}
