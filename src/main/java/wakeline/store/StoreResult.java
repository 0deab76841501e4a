package wakeline.store;

/** The result of reading or writing on this computer's disk. */
public sealed interface StoreResult<T> {

  /** The operation succeeded, and any change is on disk. */
  record Ok<T>(T value) implements StoreResult<T> {}

  /** Nothing was changed. The reason can be shown to the user. */
  record Failed<T>(String reason) implements StoreResult<T> {}
}
