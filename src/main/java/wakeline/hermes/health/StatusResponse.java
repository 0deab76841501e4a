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
import wakeline.health.Component;
import wakeline.health.ComponentStatus;
import wakeline.health.HealthReport;
import wakeline.hermes.health.evidence.ServerStatus;
import wakeline.hermes.rest.HermesRest;
import wakeline.io.Errors;
import wakeline.loop.Clock;

/**
 * What came of asking the server for its status.
 *
 * @param statuses the link and the chat backend
 */
record StatusResponse(Optional<ServerStatus> status, List<ComponentStatus> statuses) {
  static final String FIX_LINK =
      "Check that “hermes serve” or the dashboard runs on the gateway's machine. “wakeline doctor”, or Test connection in the window, finds where the way to it fails.";

  private static final List<Component> COMPONENTS = List.of(Component.LINK, Component.CHAT_BACKEND);

  /** Blocks. */
  static StatusResponse from(HermesRest rest, Clock clock, Duration timeout) {
    var asking = new FutureTask<>(() -> ServerStatus.fetch(rest, clock));
    Thread.ofPlatform().name("wakeline-status").daemon().start(asking);
    try {
      ServerStatus status = asking.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
      return new StatusResponse(Optional.of(status), status.statuses());
    } catch (ExecutionException e) {
      return failed(
          e.getCause() instanceof IOException error
              ? Errors.message(error)
              : "The server's answer could not be understood.");
    } catch (TimeoutException e) {
      return failed("The server did not answer in time.");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return failed("The look was abandoned.");
    }
  }

  static StatusResponse failed(String cause) {
    return new StatusResponse(
        Optional.empty(),
        COMPONENTS.stream().map(it -> ComponentStatus.blind(it, cause, FIX_LINK)).toList());
  }

  /** The link's own row says what to do about that. */
  static StatusResponse linkDown() {
    return new StatusResponse(
        Optional.empty(),
        COMPONENTS.stream().map(it -> ComponentStatus.blind(it, "The link is down.", "")).toList());
  }

  static StatusResponse notAsked() {
    String reason = "Not tested: only the gateway's files were read.";
    return new StatusResponse(
        Optional.empty(),
        COMPONENTS.stream().map(it -> ComponentStatus.absent(it, reason)).toList());
  }

  /** For when the server was the only witness, and was silent. */
  HealthReport blind(Instant now) {
    return HealthReport.blind(now, statuses.getFirst().summary(), FIX_LINK);
  }

  HealthReport applyTo(HealthReport gateway) {
    return gateway.with(statuses.getFirst()).with(statuses.getLast());
  }
}
