package wakeline.health.restart;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import wakeline.health.ComponentStatus;
import wakeline.health.HealthLevel;
import wakeline.health.HealthReport;
import wakeline.health.HealthSource;
import wakeline.health.ProcessInfo;
import wakeline.health.restart.RestartState.Phase;
import wakeline.loop.Cancellable;
import wakeline.loop.Durations;
import wakeline.loop.Loop;
import wakeline.loop.Published;
import wakeline.loop.Publisher;

/**
 * Runs the restart that a user asks for. A connection has one at a time, and a request is never
 * repeated. Any thread may call it; its state lives on the core loop.
 */
public final class ManualRestart {
  static final Duration POLL_INTERVAL = Duration.ofSeconds(2);

  /** By then a frozen process has been killed, and its successor has started. */
  private static final Duration SETTLES_WITHIN = Duration.ofMinutes(2);

  private static final String CHECKING = "Checking the gateway service…";
  private static final String WAITING = " Waiting for a new, healthy process…";

  private final Loop loop;
  private final Executor background;
  private final HealthSource health;
  private final Restarter restarter;
  private final BooleanSupplier chatting;
  private final Publisher<RestartState> state = new Publisher<>(RestartState.IDLE);
  private Cancellable nextCheck = Cancellable.NONE;
  private boolean closed;

  /**
   * The last argument says whether one of our chats runs a turn, which the report may not count.
   */
  public ManualRestart(
      Loop loop,
      Executor background,
      HealthSource health,
      Restarter restarter,
      BooleanSupplier chatting) {
    this.loop = loop;
    this.background = background;
    this.health = health;
    this.restarter = restarter;
    this.chatting = chatting;
  }

  public Published<RestartState> state() {
    return state;
  }

  /** Restarts, but asks first if work may be running. It does nothing while one is under way. */
  public void request() {
    loop.execute(
        () -> {
          if (!state.get().isUnderWay()) {
            show(Phase.CHECKING, CHECKING);
            inBackground(this::precheck, this::decide);
          }
        });
  }

  /** Answers the question with yes. The question may be hours old, so this checks again. */
  public void confirm() {
    loop.execute(
        () -> {
          if (state.get().phase() == Phase.ASKING) {
            show(Phase.CHECKING, CHECKING);
            inBackground(this::check, this::send);
          }
        });
  }

  /** Answers the question with no, or clears the result. */
  public void dismiss() {
    loop.execute(
        () -> {
          if (state.get().phase() == Phase.ASKING || !state.get().isUnderWay()) {
            state.set(RestartState.IDLE);
          }
        });
  }

  public void close() {
    loop.execute(
        () -> {
          closed = true;
          nextCheck.cancel();
        });
  }

  /** The gateway's report, and a warning if a restart seems to be under way already. */
  private record Precheck(HealthReport report, Optional<String> underWay) {}

  private Precheck precheck() {
    HealthReport report = check();
    ComponentStatus gateway = report.gateway();
    if (gateway.level() == HealthLevel.STARTING) {
      return new Precheck(report, Optional.of("The gateway service is starting already."));
    }
    if (gateway.level() == HealthLevel.RUNNING || gateway.isBlind()) {
      return new Precheck(report, Optional.empty());
    }
    return new Precheck(
        report,
        TimeLimit.<Optional<Duration>>callOrElse(restarter::sinceLastRestart, _ -> Optional.empty())
            .filter(ago -> !Durations.reached(ago, SETTLES_WITHIN))
            .map(ago -> "A restart was asked for " + Durations.format(ago) + " ago."));
  }

  private void decide(Precheck precheck) {
    String questions =
        Stream.of(
                precheck.underWay().map(it -> it + " A second restart now may leave it down."),
                question(precheck.report()))
            .flatMap(Optional::stream)
            .collect(Collectors.joining(" "));
    if (questions.isEmpty()) {
      send(precheck.report());
    } else {
      show(Phase.ASKING, questions);
    }
  }

  private HealthReport check() {
    return TimeLimit.callOrElse(
        health::check, reason -> HealthReport.blind(loop.wall(), reason, ""));
  }

  private Optional<String> question(HealthReport report) {
    Optional<Boolean> working = report.process().working();
    if (working.orElse(false) || chatting.getAsBoolean()) {
      return Optional.of("Work is running, and a restart may cut it off.");
    }
    boolean mayLive = report.process().bootId().isPresent() || report.gateway().isBlind();
    return working.isEmpty() && mayLive
        ? Optional.of("Wakeline cannot tell whether work is running. A restart may cut it off.")
        : Optional.empty();
  }

  private void send(HealthReport before) {
    show(Phase.WAITING, "Asking for the restart…");
    Instant sent = loop.wall();
    inBackground(
        () -> restart(before.process()),
        result -> onResult(result, new RestartVerifier(before), sent));
  }

  /**
   * Takes every step even if the connection closes, since the first may have stopped the gateway.
   */
  private RestartResult restart(ProcessInfo process) {
    RestartResult result =
        TimeLimit.callOrElse(() -> restarter.restart(process), RestartResult.MayHaveArrived::new);
    if (result instanceof RestartResult.InProgress begun) {
      loop.execute(() -> show(Phase.WAITING, begun.message() + WAITING));
      return begun.await();
    }
    return result;
  }

  private void onResult(RestartResult result, RestartVerifier verifier, Instant sent) {
    switch (result) {
      case RestartResult.Refused(String reason) ->
          show(Phase.FAILED, "Nothing was restarted. " + reason);
      case RestartResult.Failed(String reason) -> show(Phase.FAILED, reason);
      case RestartResult.MayHaveArrived(String reason) ->
          await(
              verifier,
              sent,
              "The restart request got no answer, and Wakeline will not send it again. " + reason);
      case RestartResult.Accepted _, RestartResult.InProgress _ ->
          await(verifier, sent, result.message());
    }
  }

  /** Counts by the wall clock, as the age of a process does, so that a sleep is part of it. */
  private void await(RestartVerifier verifier, Instant sent, String progress) {
    show(Phase.WAITING, progress + WAITING);
    nextCheck =
        loop.schedule(
            POLL_INTERVAL,
            () ->
                inBackground(
                    this::check,
                    now ->
                        verifier
                            .verify(now, Duration.between(sent, loop.wall()))
                            .ifPresentOrElse(state::set, () -> await(verifier, sent, progress))));
  }

  private <T> void inBackground(Supplier<T> work, Consumer<T> callback) {
    background.execute(
        () -> {
          T result = work.get();
          loop.execute(
              () -> {
                if (!closed) {
                  callback.accept(result);
                }
              });
        });
  }

  private void show(Phase phase, String message) {
    state.set(new RestartState(phase, message));
  }
}
