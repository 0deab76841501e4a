package wakeline.benchmark;

import java.util.ArrayDeque;
import java.util.Deque;

/** A varying number of things to close, newest first. */
public final class Resources implements AutoCloseable {
  private final Deque<AutoCloseable> open = new ArrayDeque<>();

  public synchronized <T extends AutoCloseable> T keep(T resource) {
    open.push(resource);
    return resource;
  }

  @Override
  public synchronized void close() {
    while (!open.isEmpty()) {
      try {
        open.pop().close();
      } catch (Exception e) {
        System.err.println("Could not close: " + e);
      }
    }
  }
}
