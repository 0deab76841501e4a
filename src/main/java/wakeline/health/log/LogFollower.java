package wakeline.health.log;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import wakeline.io.Errors;
import wakeline.loop.Cancellable;
import wakeline.loop.Loop;
import wakeline.loop.Published;
import wakeline.loop.Publisher;

/**
 * Keeps the end of one log in view. Each read fetches the whole tail, so a rotation loses and
 * repeats nothing. Any thread may call it.
 */
public final class LogFollower {
  private static final Duration POLL_INTERVAL = Duration.ofSeconds(2);

  /**
   * The lines in view.
   *
   * @param error why the last read failed; the lines are then those of the read before
   */
  public record Page(
      String name, String search, List<String> lines, boolean loading, Optional<String> error) {}

  private final Loop loop;
  private final Executor background;
  private final LogSource source;
  private final Publisher<Page> page =
      new Publisher<>(new Page("", "", List.of(), false, Optional.empty()));
  private Cancellable timer = () -> {};
  private boolean reading;
  private boolean following;

  public LogFollower(Loop loop, Executor background, LogSource source) {
    this.loop = loop;
    this.background = background;
    this.source = source;
  }

  public List<String> names() {
    return source.names();
  }

  public Published<Page> page() {
    return page;
  }

  /** Reads a log now and, if it is to be followed, again until another call or {@link #pause}. */
  public void show(String name, String search, boolean follow) {
    loop.execute(
        () -> {
          following = follow;
          if (!isShown(name, search)) {
            page.set(new Page(name, search, List.of(), true, Optional.empty()));
          }
          read();
        });
  }

  public void pause() {
    loop.execute(
        () -> {
          following = false;
          timer.cancel();
        });
  }

  private boolean isShown(String name, String search) {
    return page.get().name().equals(name) && page.get().search().equals(search);
  }

  /** Only one read runs at a time, so that typing a search does not start one for each key. */
  private void read() {
    timer.cancel();
    if (!reading) {
      reading = true;
      Page before = page.get();
      background.execute(
          () -> {
            Page after = fetch(before);
            loop.execute(() -> onFetched(after));
          });
    }
  }

  private Page fetch(Page old) {
    try {
      List<String> lines = source.tail(old.name(), old.search());
      return new Page(old.name(), old.search(), lines, false, Optional.empty());
    } catch (IOException e) {
      return failed(old, Errors.message(e));
    } catch (RuntimeException e) {
      // The message may quote the log, so it is left out. Without a result, no read would follow.
      return failed(
          old, "Wakeline failed while reading the log, with " + e.getClass().getSimpleName() + ".");
    }
  }

  private static Page failed(Page old, String error) {
    return new Page(old.name(), old.search(), old.lines(), false, Optional.of(error));
  }

  private void onFetched(Page fetched) {
    reading = false;
    if (!isShown(fetched.name(), fetched.search())) {
      read();
      return;
    }
    page.set(fetched);
    if (following) {
      timer = loop.schedule(POLL_INTERVAL, this::read);
    }
  }
}
