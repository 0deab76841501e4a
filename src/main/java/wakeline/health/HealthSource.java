package wakeline.health;

/** Reads one gateway's evidence and judges it. */
@FunctionalInterface
public interface HealthSource {

  /**
   * Blocks, changes nothing on the gateway, and may be called from several threads at once. What
   * cannot be read is a blind row, never an exception.
   */
  HealthReport check();
}
