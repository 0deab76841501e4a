package wakeline.ui.chat.media;

import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import wakeline.io.Errors;
import wakeline.loop.Cancellable;
import wakeline.loop.ThreadLoop;

/** Makes bitmaps off the FX thread, and keeps the most recent ones under a limit on pixels. */
final class BitmapLoader {
  private static final long MAX_CACHED_PIXELS = 6_000_000;

  /**
   * All loaders share one thread, because a large picture takes much memory and the typesetter is
   * not thread-safe.
   */
  private static final Executor THREAD = new ThreadLoop("wakeline-bitmaps");

  /** Makes one bitmap. The message of its exception is shown to the user. */
  interface Work {
    Bitmap make() throws IOException;
  }

  private final Executor fxThread;
  private final SequencedMap<Object, Bitmap> cache = new LinkedHashMap<>();
  private long cachedPixels;

  BitmapLoader(Executor fxThread) {
    this.fxThread = fxThread;
  }

  /**
   * Reports at once if the bitmap of this key is kept. Work that is cancelled before its turn is
   * skipped.
   */
  Cancellable load(Object key, Work work, Consumer<Bitmap> onLoaded, Consumer<String> onFailed) {
    Bitmap kept = cache.get(key);
    if (kept != null) {
      cache.putLast(key, kept);
      onLoaded.accept(kept);
      return Cancellable.NONE;
    }
    return loadOnce(
        work,
        bitmap -> {
          keep(key, bitmap);
          onLoaded.accept(bitmap);
        },
        onFailed);
  }

  /** Makes a bitmap that is not worth keeping. */
  Cancellable loadOnce(Work work, Consumer<Bitmap> onLoaded, Consumer<String> onFailed) {
    var wanted = new AtomicBoolean(true);
    THREAD.execute(
        () -> {
          if (wanted.get()) {
            Runnable report = attempt(work, onLoaded, onFailed);
            fxThread.execute(
                () -> {
                  if (wanted.get()) {
                    report.run();
                  }
                });
          }
        });
    return () -> wanted.set(false);
  }

  void clear() {
    cache.clear();
    cachedPixels = 0;
  }

  private static Runnable attempt(Work work, Consumer<Bitmap> onLoaded, Consumer<String> onFailed) {
    try {
      Bitmap bitmap = work.make();
      return () -> onLoaded.accept(bitmap);
    } catch (IOException e) {
      return () -> onFailed.accept(Errors.message(e));
    } catch (OutOfMemoryError e) {
      return () -> onFailed.accept("There is not enough memory to show this.");
    }
  }

  private void keep(Object key, Bitmap bitmap) {
    Bitmap replaced = cache.putLast(key, bitmap);
    cachedPixels += bitmap.pixels() - (replaced == null ? 0 : replaced.pixels());
    while (cachedPixels > MAX_CACHED_PIXELS) {
      cachedPixels -= cache.pollFirstEntry().getValue().pixels();
    }
  }
}
