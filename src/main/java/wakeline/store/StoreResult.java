package wakeline.store;

/** How a transaction ended. */
public sealed interface StoreResult<T> {

  /** It is on disk. */
  record Done<T>(T value) implements StoreResult<T> {}

  /** Nothing was changed. The reason is a sentence for the user. */
  record Failed<T>(String reason) implements StoreResult<T> {}
}
