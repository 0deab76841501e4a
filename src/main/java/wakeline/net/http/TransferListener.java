package wakeline.net.http;

import java.util.OptionalLong;

/** Follows the body of a response as it arrives. It is called on a background thread. */
@FunctionalInterface
public interface TransferListener {
  TransferListener NONE = (_, _) -> {};

  /** Reports the bytes received so far, and the total if the server has announced it. */
  void onProgress(long received, OptionalLong total);
}
