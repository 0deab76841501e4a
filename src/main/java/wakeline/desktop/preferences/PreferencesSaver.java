package wakeline.desktop.preferences;

import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import wakeline.io.Errors;
import wakeline.loop.Published;
import wakeline.loop.Publisher;
import wakeline.loop.ThreadLoop;

/** Saves preferences after a short delay, so that a burst of changes is one write. */
public final class PreferencesSaver implements AutoCloseable {
  private static final Duration SAVE_DELAY = Duration.ofMillis(300);

  private final PreferencesFile file;

  /** Writes block and must keep their order, so they have a loop of their own. */
  private final ThreadLoop loop = new ThreadLoop("wakeline-preferences");

  private final Publisher<String> problem;
  private Optional<Preferences> unsaved = Optional.empty();

  public PreferencesSaver(PreferencesFile file, String loadingProblem) {
    this.file = file;
    this.problem = new Publisher<>(loadingProblem);
  }

  /** Publishes the notice that says why the file could not be read or written, or an empty text. */
  public Published<String> problem() {
    return problem;
  }

  public void save(Preferences preferences) {
    loop.execute(
        () -> {
          if (unsaved.isEmpty()) {
            loop.schedule(SAVE_DELAY, this::write);
          }
          unsaved = Optional.of(preferences);
        });
  }

  @Override
  public void close() {
    loop.execute(this::write);
    loop.close();
  }

  private void write() {
    try {
      if (unsaved.isPresent()) {
        file.save(unsaved.get());
        problem.set("");
      }
    } catch (IOException e) {
      problem.set(Errors.message(e));
    }
    unsaved = Optional.empty();
  }
}
