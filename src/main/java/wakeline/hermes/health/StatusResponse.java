package wakeline.hermes.health;

import static wakeline.health.Component.CHAT_BACKEND;

import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import wakeline.health.Component;
import wakeline.health.ComponentStatus;
import wakeline.health.Evidence;
import wakeline.health.HealthLevel;
import wakeline.health.HealthReport;
import wakeline.hermes.health.evidence.ServerStatus;
import wakeline.hermes.rest.HermesRest;
import wakeline.io.Errors;
import wakeline.loop.BlockingExecutor;
import wakeline.loop.Clock;

/** The server's status, if it gave one, and what that shows of the link and the chat backend. */
record StatusResponse(Optional<ServerStatus> status, ComponentStatus link, ComponentStatus chat) {
  static final String FIX_LINK =
      "Check that “hermes serve” or the dashboard runs on the gateway's machine. “wakeline doctor”, or Test connection in the window, shows where the connection to it fails.";

  /** This has no advice, because the link's own status gives that. */
  static final StatusResponse LINK_DOWN =
      without(it -> ComponentStatus.blind(it, "The connection is down.", ""));

  static final StatusResponse NOT_ASKED =
      without(
          it ->
              ComponentStatus.absent(
                  it, "Wakeline did not test this, because it read only the gateway's files."));

  static StatusResponse fetch(HermesRest rest, Clock clock, Duration timeout) {
    try {
      // The request is not interrupted at the timeout, since it may be renewing the sign-in.
      Future<ServerStatus> request =
          BlockingExecutor.submit("status", () -> ServerStatus.fetch(rest, clock));
      return of(BlockingExecutor.await(request, timeout));
    } catch (IOException e) {
      return failed(Errors.message(e));
    } catch (TimeoutException e) {
      return failed("The chat server did not answer in time.");
    } catch (RuntimeException e) {
      return failed("The chat server's answer could not be understood.");
    }
  }

  private static StatusResponse of(ServerStatus status) {
    String text = ("Hermes " + status.version()).strip() + " answered.";
    var answered = List.of(new Evidence(ServerStatus.ROUTE, text, Duration.ZERO));
    var link = new ComponentStatus(Component.LINK, HealthLevel.RUNNING, "The chat server answers.");
    return new StatusResponse(
        Optional.of(status), link.withEvidence(answered), chat(status).withEvidence(answered));
  }

  private static ComponentStatus chat(ServerStatus status) {
    if (status.notReady().isPresent()) {
      return new ComponentStatus(
          CHAT_BACKEND, HealthLevel.STARTING, "The chat server is not ready yet.");
    }
    Optional<String> fault = status.storageFault();
    if (fault.isEmpty()) {
      return new ComponentStatus(CHAT_BACKEND, HealthLevel.RUNNING, "The chat server answers.");
    }
    String summary = ("The chat server cannot use its database of chats. " + fault.get()).strip();
    return new ComponentStatus(CHAT_BACKEND, HealthLevel.DEGRADED, summary)
        .withAdvice("On the gateway's machine, run “hermes doctor”.");
  }

  private static StatusResponse failed(String cause) {
    return without(it -> ComponentStatus.blind(it, cause, FIX_LINK));
  }

  private static StatusResponse without(Function<Component, ComponentStatus> status) {
    return new StatusResponse(
        Optional.empty(), status.apply(Component.LINK), status.apply(CHAT_BACKEND));
  }

  /** Returns the report for when the server was the only source, and did not respond. */
  HealthReport blind(Instant now) {
    return HealthReport.blind(now, link.summary(), FIX_LINK);
  }

  HealthReport applyTo(HealthReport report) {
    return report.with(link).with(chat);
  }
}
