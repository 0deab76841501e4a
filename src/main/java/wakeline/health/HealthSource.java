package wakeline.health;

/** Reads one gateway's evidence and classifies it. */
@FunctionalInterface
public interface HealthSource {

  /**
   * Blocks, changes nothing on the gateway, and may be called from several threads at once. What
   * cannot be read gives a blind status, never an exception.
   */
  HealthReport check();
}
