package wakeline.loop;

import java.util.function.Consumer;

/** The read side of an immutable value that its owner replaces over time. */
public interface Published<T> {

  /** The newest value. Any thread may ask. */
  T get();

  /**
   * Reports every later value on the owner's thread, so the listener must not block. Any thread may
   * subscribe; read {@link #get} afterwards to miss nothing.
   */
  Cancellable subscribe(Consumer<? super T> listener);
}
