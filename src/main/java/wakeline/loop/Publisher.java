package wakeline.loop;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** The write side of a {@link Published} value. Only its owner sets it, from one thread. */
public final class Publisher<T> implements Published<T> {
  private final List<Consumer<? super T>> listeners = new CopyOnWriteArrayList<>();
  private volatile T value;

  public Publisher(T initial) {
    value = initial;
  }

  /** Replaces the value; listeners are notified only if it differs. */
  public void set(T next) {
    if (!next.equals(value)) {
      value = next;
      for (Consumer<? super T> listener : listeners) {
        // A listener may have set a newer value, and an older one must not be delivered after it.
        if (next.equals(value)) {
          listener.accept(next);
        }
      }
    }
  }

  @Override
  public T get() {
    return value;
  }

  @Override
  public Cancellable subscribe(Consumer<? super T> listener) {
    listeners.add(listener);
    return () -> listeners.remove(listener);
  }
}
