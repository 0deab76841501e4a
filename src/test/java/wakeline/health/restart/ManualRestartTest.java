package wakeline.health.restart;

import static org.assertj.core.api.Assertions.assertThat;
import static wakeline.health.HealthLevel.RUNNING;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import wakeline.health.HealthLevel;
import wakeline.health.HealthReport;
import wakeline.health.ProcessInfo;
import wakeline.health.restart.RestartState.Phase;
import wakeline.loop.FakeLoop;

class ManualRestartTest {
  private final FakeLoop loop = new FakeLoop();
  private final List<ProcessInfo> requests = new ArrayList<>();
  private HealthReport report = Reports.alive(RUNNING, 1);
  private RestartResult answer = new RestartResult.Accepted("Asked.");
  private boolean chatting;
  private Optional<Duration> sinceLast = Optional.empty();
  private final ManualRestart restart =
      new ManualRestart(
          loop,
          loop,
          () -> report,
          new Restarter() {
            @Override
            public RestartResult restart(ProcessInfo process) {
              requests.add(process);
              return Objects.requireNonNull(answer);
            }

            @Override
            public Optional<Duration> sinceLastRestart() {
              return sinceLast;
            }
          },
          () -> chatting);

  @Test
  void succeedsOnlyOnceANewProcessIsHealthy() {
    assertThat(after(restart::request)).isEqualTo(Phase.WAITING);
    assertThat(seeing(Reports.alive(RUNNING, 1))).isEqualTo(Phase.WAITING);
    assertThat(seeing(Reports.ended(HealthLevel.STOPPED))).isEqualTo(Phase.WAITING);
    assertThat(seeing(Reports.alive(HealthLevel.WEDGED, 2))).isEqualTo(Phase.WAITING);
    assertThat(seeing(Reports.alive(RUNNING, 2))).isEqualTo(Phase.DONE);
    assertThat(requests).hasSize(1);
    assertThat(loop.pendingTasks()).isZero();
  }

  @Test
  void aDoubleClickWithALostReplyIsOneRequestAndSaysThatNothingCameBack() {
    answer = new RestartResult.MayHaveArrived("The gateway did not answer in time.");
    restart.request();
    after(restart::request);
    report = Reports.ended(HealthLevel.CRASHED);
    loop.advance(Duration.ofSeconds(10));
    restart.request();
    restart.confirm();
    restart.dismiss();

    loop.advance(RestartVerifier.TIMEOUT.minusSeconds(11));
    assertThat(state().phase()).isEqualTo(Phase.WAITING);
    loop.advance(Duration.ofHours(1));
    assertThat(state())
        .isEqualTo(
            new RestartState(
                Phase.FAILED, "No new process has been seen after 5 min. It is crashed."));
    assertThat(requests).hasSize(1);
  }

  @Test
  void anOkThatDidNothingIsAFailure() {
    after(restart::request);
    loop.advance(RestartVerifier.TIMEOUT);
    assertThat(state().phase()).isEqualTo(Phase.FAILED);
    assertThat(state().message()).startsWith("The old process is still there");
  }

  @Test
  void asksFirstWhenWorkIsRunningOrMayBe() {
    for (Optional<Boolean> working : List.of(Optional.of(true), Optional.<Boolean>empty())) {
      report = Reports.of(RUNNING, Reports.process(1, Reports.NOW, working));
      assertThat(after(restart::request)).isEqualTo(Phase.ASKING);
      assertThat(after(restart::dismiss)).isEqualTo(Phase.IDLE);
    }
    report = Reports.alive(RUNNING, 1);
    chatting = true;
    assertThat(after(restart::request)).isEqualTo(Phase.ASKING);
    assertThat(requests).isEmpty();

    restart.confirm();
    assertThat(after(restart::confirm)).isEqualTo(Phase.WAITING);
    assertThat(requests).hasSize(1);
  }

  @Test
  void asksFirstWhenARestartIsUnderWayAlready() {
    report = Reports.alive(HealthLevel.STARTING, 1);
    assertThat(after(restart::request)).isEqualTo(Phase.ASKING);
    after(restart::dismiss);
    report = Reports.ended(HealthLevel.CRASHED);
    sinceLast = Optional.of(Duration.ofSeconds(10));
    after(restart::request);
    assertThat(state().message()).startsWith("A restart was asked for 10 s ago.");
    assertThat(requests).isEmpty();
    after(restart::dismiss);
    sinceLast = Optional.of(Duration.ofMinutes(2));
    assertThat(after(restart::request)).isEqualTo(Phase.WAITING);
  }

  @Test
  void aFaultInTheRequestDoesNotLeaveTheButtonWaitingForEver() {
    answer = null;
    after(restart::request);
    loop.advance(RestartVerifier.TIMEOUT);
    assertThat(state().phase()).isEqualTo(Phase.FAILED);
  }

  @Test
  void aProcessThatCameWhileTheQuestionStoodIsNotTheNewOne() {
    chatting = true;
    after(restart::request);
    report = Reports.alive(RUNNING, 2);
    after(restart::confirm);
    assertThat(seeing(report)).isEqualTo(Phase.WAITING);
  }

  @Test
  void afterABlindStartOnlyAProcessYoungerThanTheRequestCounts() {
    report = Reports.blind();
    after(restart::request);
    after(restart::confirm);
    assertThat(seeing(Reports.alive(RUNNING, 1))).isEqualTo(Phase.WAITING);

    ProcessInfo young = Reports.process(2, Reports.NOW.minusSeconds(3), Optional.empty());
    assertThat(seeing(Reports.of(RUNNING, young))).isEqualTo(Phase.DONE);
  }

  @Test
  void exit78EndsTheWaitAtOnce() {
    after(restart::request);
    ProcessInfo refused = ProcessInfo.ended(Optional.of(Reports.NOW), false, OptionalInt.of(78));
    assertThat(seeing(Reports.of(HealthLevel.MISCONFIGURED, refused))).isEqualTo(Phase.FAILED);

    after(restart::request);
    assertThat(seeing(report)).as("the record of the last try").isEqualTo(Phase.WAITING);
  }

  @Test
  void aRefusalIsShownAndCanBeTriedAgain() {
    answer = new RestartResult.Refused("Access denied.");
    after(restart::request);
    assertThat(state().message()).isEqualTo("Nothing was restarted. Access denied.");
    after(restart::request);
    assertThat(requests).hasSize(2);
  }

  @Test
  void nothingIsSentOnceTheConnectionHasClosed() {
    restart.request();
    after(restart::close);
    assertThat(requests).isEmpty();
  }

  @Test
  void aRestartThatHasStoppedTheGatewayIsFinishedThoughTheConnectionCloses() {
    var finished = new AtomicBoolean();
    answer =
        new RestartResult.InProgress(
            "Asked.",
            () -> {
              finished.set(true);
              return new RestartResult.Accepted("Started.");
            });
    restart
        .state()
        .subscribe(
            now -> {
              if (now.phase() == Phase.WAITING) {
                restart.close();
              }
            });

    after(restart::request);

    assertThat(finished).isTrue();
  }

  private Phase after(Runnable action) {
    action.run();
    loop.settle();
    return state().phase();
  }

  private Phase seeing(HealthReport next) {
    report = next;
    loop.advance(ManualRestart.POLL_INTERVAL);
    return state().phase();
  }

  private RestartState state() {
    return restart.state().get();
  }
}
