package wakeline.ui.shell;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Creates its value on first use, so that a launch does not wait for panes that nobody opens. */
final class Lazy<T> implements Supplier<T> {
  private final Supplier<T> factory;
  private @Nullable T value;

  Lazy(Supplier<T> factory) {
    this.factory = factory;
  }

  @Override
  public T get() {
    if (value == null) {
      value = factory.get();
    }
    return value;
  }
}
