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
import wakeline.health.HealthSource;
import wakeline.health.Part;
import wakeline.health.Report;
import wakeline.health.Row;
import wakeline.health.Verdict;
import wakeline.health.restart.RestartState.Phase;
import wakeline.loop.Cancellable;
import wakeline.loop.Durations;
import wakeline.loop.Loop;
import wakeline.loop.Published;
import wakeline.loop.Publisher;

/**
 * The restart that a user asks for: one at a time for a connection, and never sent again by itself.
 * Any thread may call; the state lives on the core loop.
 */
public final class Restart {
  static final Duration PAUSE = Duration.ofSeconds(2);

  /** A frozen process is killed and its successor is up by then. */
  private static final Duration SETTLES_WITHIN = Duration.ofMinutes(2);

  private static final String LOOKING = "Looking at the gateway…";
  private static final String WAITING = " Waiting for a new, healthy process…";

  private final Loop loop;
  private final Executor background;
  private final HealthSource health;
  private final Restarter restarter;
  private final BooleanSupplier chatting;
  private final Publisher<RestartState> state = new Publisher<>(RestartState.IDLE);
  private Cancellable nextLook = Cancellable.NONE;
  private boolean closed;

  /** Takes whether a turn runs in one of our chats, which the gateway's report may not count. */
  public Restart(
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

  /** Restarts, after a question if work may be running. Ignored while one is under way. */
  public void request() {
    loop.execute(
        () -> {
          if (!state.get().isUnderWay()) {
            show(Phase.LOOKING, LOOKING);
            inBackground(this::prospect, this::decide);
          }
        });
  }

  /** Answers the question with yes. It may have stood for hours, so this looks again. */
  public void confirm() {
    loop.execute(
        () -> {
          if (state.get().phase() == Phase.ASKING) {
            show(Phase.LOOKING, LOOKING);
            inBackground(this::look, this::send);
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
          nextLook.cancel();
        });
  }

  /** The gateway now, and what says that a restart is under way already. */
  private record Prospect(Report report, Optional<String> underWay) {}

  private Prospect prospect() {
    Report report = look();
    Row gateway = report.row(Part.GATEWAY_LOOP);
    if (gateway.verdict() == Verdict.STARTING) {
      return new Prospect(report, Optional.of("The gateway is starting already."));
    }
    if (gateway.verdict() == Verdict.RUNNING || gateway.isBlind()) {
      return new Prospect(report, Optional.empty());
    }
    return new Prospect(
        report,
        Errand.<Optional<Duration>>run(restarter::sinceLast, _ -> Optional.empty())
            .filter(ago -> !Durations.reached(ago, SETTLES_WITHIN))
            .map(ago -> "A restart was asked for " + Durations.format(ago) + " ago."));
  }

  private void decide(Prospect prospect) {
    String questions =
        Stream.of(
                prospect.underWay().map(it -> it + " A second restart now may leave it down."),
                question(prospect.report()))
            .flatMap(Optional::stream)
            .collect(Collectors.joining(" "));
    if (questions.isEmpty()) {
      send(prospect.report());
    } else {
      show(Phase.ASKING, questions);
    }
  }

  private Report look() {
    return Errand.run(health::look, why -> Report.blind(loop.wall(), why, ""));
  }

  private Optional<String> question(Report report) {
    Optional<Boolean> working = report.life().working();
    if (working.orElse(false) || chatting.getAsBoolean()) {
      return Optional.of("Work is running, and a restart may cut it off.");
    }
    boolean mayLive = report.life().bootId().isPresent() || report.row(Part.GATEWAY_LOOP).isBlind();
    return working.isEmpty() && mayLive
        ? Optional.of("Wakeline cannot tell whether work is running. A restart may cut it off.")
        : Optional.empty();
  }

  private void send(Report before) {
    show(Phase.WAITING, "Asking for the restart…");
    Instant sent = loop.wall();
    inBackground(
        () -> Errand.<Answer>run(() -> restarter.ask(before.life()), Answer.Lost::new),
        answer -> answered(answer, new Attempt(before), sent));
  }

  private void answered(Answer answer, Attempt attempt, Instant sent) {
    switch (answer) {
      case Answer.Refused(String why) -> show(Phase.FAILED, "Nothing was restarted. " + why);
      case Answer.Failed(String why) -> show(Phase.FAILED, why);
      case Answer.Begun begun -> {
        show(Phase.WAITING, begun.sentence() + WAITING);
        inBackground(begun::await, next -> answered(next, attempt, sent));
      }
      case Answer.Taken(String how) -> await(attempt, sent, how);
      case Answer.Lost(String why) ->
          await(attempt, sent, "No answer came, and it is not sent again. " + why);
    }
  }

  /** Counts by the wall clock, as the age of a process does, so that a sleep is part of it. */
  private void await(Attempt attempt, Instant sent, String sofar) {
    show(Phase.WAITING, sofar + WAITING);
    nextLook =
        loop.schedule(
            PAUSE,
            () ->
                inBackground(
                    this::look,
                    now ->
                        attempt
                            .outcome(now, Duration.between(sent, loop.wall()))
                            .ifPresentOrElse(state::set, () -> await(attempt, sent, sofar))));
  }

  private <T> void inBackground(Supplier<T> work, Consumer<T> then) {
    background.execute(
        () -> {
          T result = work.get();
          loop.execute(
              () -> {
                if (!closed) {
                  then.accept(result);
                }
              });
        });
  }

  private void show(Phase phase, String sentence) {
    state.set(new RestartState(phase, sentence));
  }
}
