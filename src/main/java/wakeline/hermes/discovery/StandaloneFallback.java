package wakeline.hermes.discovery;

import java.util.Optional;

/**
 * A route that prefers the listener inside {@code hermes gateway}, and can lead to a standalone
 * server on the same machine instead.
 */
public interface StandaloneFallback {

  /**
   * Searches for a standalone server, and blocks meanwhile. If there is one, later dials and
   * requests go to it for as long as one can be found.
   *
   * @param refusedCall the method that the listener does not support
   * @return whether there is one
   */
  boolean useStandalone(String refusedCall);

  /** Returns the call that caused the fallback, if one is in use. It does not block. */
  Optional<String> refusedCall();
}
