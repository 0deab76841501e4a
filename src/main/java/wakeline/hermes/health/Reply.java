package wakeline.hermes.health;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import wakeline.health.Part;
import wakeline.health.Report;
import wakeline.health.Row;
import wakeline.hermes.HermesRest;
import wakeline.loop.Clock;

/**
 * What came of asking the server for its status.
 *
 * @param rows the link and the chat backend
 */
record Reply(Optional<Status> status, List<Row> rows) {
  static final String MEND_LINK =
      "Check that “hermes serve” or the dashboard runs on the gateway's machine. “wakeline doctor”, or Test connection in the window, finds where the way to it fails.";

  private static final List<Part> PARTS = List.of(Part.LINK, Part.CHAT_BACKEND);

  /** Blocks. */
  static Reply from(HermesRest rest, Clock clock, Duration patience) {
    var asking = new FutureTask<>(() -> Status.ask(rest, clock));
    Thread.ofPlatform().name("wakeline-status").daemon().start(asking);
    try {
      Status status = asking.get(patience.toMillis(), TimeUnit.MILLISECONDS);
      return new Reply(Optional.of(status), status.rows());
    } catch (ExecutionException e) {
      return silence(
          e.getCause() instanceof IOException trouble
              ? String.valueOf(trouble.getMessage())
              : "The server's answer could not be understood.");
    } catch (TimeoutException e) {
      return silence("The server did not answer in time.");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return silence("The look was abandoned.");
    }
  }

  static Reply silence(String cause) {
    return new Reply(
        Optional.empty(), PARTS.stream().map(it -> Row.blind(it, cause, MEND_LINK)).toList());
  }

  /** The link's own row says what to do about that. */
  static Reply linkDown() {
    return new Reply(
        Optional.empty(),
        PARTS.stream().map(it -> Row.blind(it, "The link is down.", "")).toList());
  }

  static Reply notAsked() {
    String why = "Not tested: only the gateway's files were read.";
    return new Reply(Optional.empty(), PARTS.stream().map(it -> Row.absent(it, why)).toList());
  }

  /** For when the server was the only witness, and was silent. */
  Report blind(Instant now) {
    return Report.blind(now, rows.getFirst().summary(), MEND_LINK);
  }

  Report over(Report gateway) {
    return gateway.with(rows.getFirst()).with(rows.getLast());
  }
}
