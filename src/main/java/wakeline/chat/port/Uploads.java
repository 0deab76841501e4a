package wakeline.chat.port;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import wakeline.chat.model.Attachment;
import wakeline.link.CallResult;
import wakeline.loop.Cancellable;

/** Takes one attached chat's files to the gateway. */
public interface Uploads {
  /**
   * Stores a copy there, off the link's socket, and reports its handle. No prompt gets it by this
   * alone, so a second try does no harm.
   */
  Cancellable upload(
      Attachment file, byte[] content, IntConsumer percent, Consumer<CallResult<String>> done);

  /**
   * Asks the gateway to delete a copy that {@link #upload} made, if it offers a way. This is tried
   * once, because a second request could hit a later upload that was given the freed name.
   */
  default void delete(String handle) {}

  /** Returns whether an image goes with a prompt only if it is staged before it. */
  boolean stagesImages();

  /** Leaves images on the chat, where its next prompt takes them, whoever sends that. */
  void stage(List<String> handles, Consumer<CallResult<Boolean>> done);

  /** Takes images off the chat. It succeeds also where they are not on it. */
  void unstage(List<String> handles, Consumer<CallResult<Boolean>> done);
}
