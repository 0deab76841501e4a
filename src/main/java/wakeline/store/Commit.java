package wakeline.store;

/** How a transaction ended. */
public sealed interface Commit<T> {

  /** It is on disk. */
  record Done<T>(T value) implements Commit<T> {}

  /** Nothing was changed. The reason is a sentence for the user. */
  record Failed<T>(String reason) implements Commit<T> {}
}
