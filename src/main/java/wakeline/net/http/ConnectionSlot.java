package wakeline.net.http;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps an open route's connection between its requests. Any thread may use it. */
final class ConnectionSlot {
  private @Nullable HttpConnection idle;
  private @Nullable HttpConnection lastTaken;
  private boolean closed;

  /** Returns a slot that keeps nothing, so that every request has a connection of its own. */
  static ConnectionSlot closed() {
    var slot = new ConnectionSlot();
    slot.close();
    return slot;
  }

  synchronized Optional<HttpConnection> peek() {
    return Optional.ofNullable(idle);
  }

  synchronized Optional<HttpConnection> take() {
    lastTaken = idle;
    idle = null;
    return Optional.ofNullable(lastTaken);
  }

  /** Keeps the connection in place of any other, or closes it if it cannot be used again. */
  synchronized void put(HttpConnection connection) {
    if (closed || !connection.isKeptAlive()) {
      connection.close();
    } else {
      peek().ifPresent(HttpConnection::close);
      idle = connection;
    }
  }

  /**
   * Closes the idle connection. A reused one that has had no response yet is aborted, which makes
   * its request start again on a new connection. A response that has begun is left to finish.
   */
  synchronized void close() {
    closed = true;
    peek().ifPresent(HttpConnection::close);
    idle = null;
    if (lastTaken != null && lastTaken.isAwaitingResponse()) {
      lastTaken.abort();
    }
  }
}
