package wakeline.loop;

/** A timer or subscription that can be ended. Cancelling twice is harmless. */
@FunctionalInterface
public interface Cancellable {

  /** Stands in where nothing is running yet. */
  Cancellable NONE = () -> {};

  void cancel();
}
