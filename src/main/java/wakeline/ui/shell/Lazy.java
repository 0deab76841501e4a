package wakeline.ui.shell;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Made on first use, so that a launch does not wait for panes that nobody has opened. */
final class Lazy<T> implements Supplier<T> {
  private final Supplier<T> maker;
  private @Nullable T made;

  Lazy(Supplier<T> maker) {
    this.maker = maker;
  }

  @Override
  public T get() {
    if (made == null) {
      made = maker.get();
    }
    return made;
  }
}
