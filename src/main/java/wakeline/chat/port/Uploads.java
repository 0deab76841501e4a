package wakeline.chat.port;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import wakeline.chat.model.Attachment;
import wakeline.link.CallResult;
import wakeline.loop.Cancellable;

/** Transfers one attached chat's files to the gateway. */
public interface Uploads {
  /**
   * Stores a copy on the gateway, over a socket of its own, and reports its handle. This alone
   * gives it to no prompt, so a second try does no harm.
   */
  Cancellable upload(
      Attachment file, byte[] content, IntConsumer percent, Consumer<CallResult<String>> done);

  /**
   * Asks the gateway to delete a copy that {@link #upload} made, if it offers a way. This is tried
   * once, because a second request could hit a later upload that was given the freed name.
   */
  default void delete(String handle) {}

  /**
   * Reports uploaded files with handles that a prompt can use in the chat's present folder, or
   * fails if the gateway no longer has one. A second try does no harm.
   */
  default void locate(List<Attachment> files, Consumer<CallResult<List<Attachment>>> done) {
    done.accept(new CallResult.Ok<>(files));
  }

  /** Returns whether an image goes with a prompt only if it is staged before it. */
  boolean stagesImages();

  /** Stages images in the chat. Its next prompt takes them, whichever client sends that. */
  void stage(List<String> handles, Consumer<CallResult<Boolean>> done);

  /** Unstages images. It also succeeds if they are not staged. */
  void unstage(List<String> handles, Consumer<CallResult<Boolean>> done);
}
