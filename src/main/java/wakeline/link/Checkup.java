package wakeline.link;

import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * The first steps of a dial, taken one at a time so that each can be reported. Each blocks until it
 * has a sentence that says what it found, or until the deadline. No request is sent.
 */
public final class Checkup implements AutoCloseable {
  private final Passage passage;
  private final Duration deadline;
  private final Tcp tcp = new Tcp();
  private @Nullable Socket socket;

  public Checkup(Passage passage, Duration deadline) {
    this.passage = passage;
    this.deadline = deadline;
  }

  public String lookUp() throws TroubleException {
    String host =
        passage.transport().proxy().map(ProxyServer::host).orElse(passage.address().host());
    return host
        + " is at "
        + inTime(() -> DnsLookup.resolve(host)).getFirst().getHostAddress()
        + ".";
  }

  public String connect() throws TroubleException {
    socket = inTime(() -> tcp.reach(passage));
    String way = passage.transport().proxy().map(proxy -> " through the proxy " + proxy).orElse("");
    return passage.name() + " accepts connections" + way + ".";
  }

  /** Follows {@link #connect}. */
  public String shakeHands() throws TroubleException {
    Socket connected = Objects.requireNonNull(socket);
    var _ = inTime(() -> Tcp.withTls(connected, passage));
    return "The certificate of " + passage.name() + " is trusted.";
  }

  private <T> T inTime(Callable<T> step) throws TroubleException {
    try {
      return BlockingCall.within(deadline, step);
    } catch (IOException e) {
      throw new TroubleException(new Failures(passage).explain(e));
    }
  }

  @Override
  public void close() {
    tcp.abort();
  }
}
