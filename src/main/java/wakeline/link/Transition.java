package wakeline.link;

import static wakeline.link.LinkEvent.Kind.CONNECTED;
import static wakeline.link.LinkEvent.Kind.DIAL;
import static wakeline.link.LinkEvent.Kind.HINT;
import static wakeline.link.LinkEvent.Kind.PROBE;
import static wakeline.link.LinkEvent.Kind.RETRY;
import static wakeline.link.LinkEvent.Kind.TROUBLE;
import static wakeline.loop.Durations.max;
import static wakeline.loop.Durations.min;
import static wakeline.loop.Durations.reached;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import wakeline.link.LinkEffect.Abort;
import wakeline.link.LinkEffect.Dial;
import wakeline.link.LinkEffect.Log;
import wakeline.link.LinkEffect.Note;
import wakeline.link.LinkEffect.Promote;
import wakeline.link.LinkEffect.Retire;
import wakeline.link.LinkEffect.SendPing;
import wakeline.link.LinkInput.Closed;
import wakeline.link.LinkInput.Framed;
import wakeline.link.LinkInput.Heard;
import wakeline.link.LinkInput.News;
import wakeline.link.LinkInput.Ponged;
import wakeline.link.LinkInput.Preparing;
import wakeline.link.LinkInput.Ready;
import wakeline.link.LinkInput.Setback;
import wakeline.link.LinkState.Attempt;
import wakeline.link.LinkState.Contest;
import wakeline.link.LinkState.Dialing;
import wakeline.link.LinkState.Doubtful;
import wakeline.link.LinkState.Down;
import wakeline.link.LinkState.Phase;
import wakeline.link.LinkState.Progress;
import wakeline.link.LinkState.Refused;
import wakeline.link.LinkState.Stopped;
import wakeline.link.LinkState.Up;
import wakeline.link.LinkState.Waiting;

/**
 * Every rule of the link, as the scratch space of one {@link LinkMachine#step}.
 *
 * <p>There is at most one <em>line</em>, the current socket, and at most one <em>attempt</em> at
 * another. Down has only an attempt, Up only a line, and Doubtful both. Doubt comes early and costs
 * only a second dial; the line is given up late, when a candidate has proved that the server is
 * answering and the line is not. So a dead socket is replaced in a moment and a slow one never is.
 */
final class Transition {
  private static final Duration STABLE_AFTER = Duration.ofSeconds(10);
  private static final Duration LAST_WORD = Duration.ofMillis(100);
  private static final Duration BURST = Duration.ofMillis(100);
  private static final Duration OUTDATED_DIAL = Duration.ofSeconds(1);
  private static final Trouble SILENT = Trouble.network("The link went silent.");

  private final LinkMachine machine;
  private final LinkTiming timing;
  private final Duration now;
  private final List<LinkEffect> effects = new ArrayList<>();
  private Phase phase;
  private Pacing pacing;
  private long generations;
  private boolean turnRunning;

  Transition(LinkMachine machine, LinkState state, Duration now) {
    this.machine = machine;
    this.timing = machine.timing();
    this.now = now;
    this.phase = state.phase();
    this.pacing = state.pacing();
    this.generations = state.generations();
    this.turnRunning = state.turnRunning();
  }

  LinkMachine.Step on(LinkInput input) {
    switch (input) {
      case LinkInput.Start _ -> start();
      case LinkInput.Stop _ -> stop();
      case LinkInput.Tick _ -> tick();
      case LinkInput.Hinted(Hint hint) -> hinted(hint);
      case LinkInput.Probe _ -> line().ifPresent(line -> setLine(ping(line)));
      case LinkInput.TurnRunning(boolean running) -> turnRunning = running;
      case LinkInput.Wrote(int bytes) -> line().ifPresent(line -> setLine(line.wrote(bytes, now)));
      case LinkInput.FromSocket(long generation, News news) -> fromSocket(generation, news);
    }
    return new LinkMachine.Step(
        new LinkState(phase, pacing, generations, turnRunning), List.copyOf(effects));
  }

  private void start() {
    if (phase instanceof Stopped || phase instanceof Refused) {
      phase = new Down(dial(Progress.CONNECTING, "Connecting."), null);
    }
  }

  private void stop() {
    attempt().ifPresent(this::abandon);
    line().ifPresent(line -> retire(line, Trouble.network("The connection was closed.")));
    phase = new Stopped();
  }

  private void tick() {
    line().filter(line -> due(line.deadAt(timing))).ifPresent(this::dead);
    line()
        .filter(line -> reached(now, line.nextPingAt(timing, turnRunning)))
        .ifPresent(line -> setLine(ping(line)));
    if (phase instanceof Up(Line line) && due(line.doubtAt(timing))) {
      doubt(line, false);
    }
    attempt().filter(attempt -> reached(now, attempt.deadline())).ifPresent(this::expire);
  }

  private void hinted(Hint hint) {
    if (phase instanceof Stopped) {
      return;
    }
    effects.add(new Note(HINT, hint.reason()));
    boolean moved = hint.kind() == Hint.Kind.WAKE || hint.kind() == Hint.Kind.NETWORK;
    if (moved) {
      pacing = pacing.hinted(now);
    }
    if (moved || hint.kind() == Hint.Kind.USER) {
      attempt().ifPresent(this::hurry);
    }
    line().ifPresent(line -> check(line, hint));
    if (hint.kind() == Hint.Kind.USER) {
      start();
    }
  }

  private void fromSocket(long generation, News news) {
    Optional<Line> line = line().filter(it -> it.generation() == generation);
    if (line.isPresent()) {
      fromLine(line.get(), news);
    } else if (attempt().orElse(null) instanceof Dialing dial && dial.generation() == generation) {
      fromDial(dial, news);
    } else if (attempt().orElse(null) instanceof Contest it
        && it.line().generation() == generation) {
      fromCandidate(it, news);
    }
  }

  // The line.

  private void fromLine(Line line, News news) {
    switch (news) {
      case Closed(Trouble trouble) -> {
        effects.add(new Log("websocket closed: " + trouble.sentence()));
        lose(line, trouble, this::retryLater);
      }
      case Ponged(long number) -> spoke(line.ponged(number, now, timing), true);
      case Framed _, Ready _ -> spoke(line.framed(now), false);
      case Heard _ -> spoke(line.heard(now), false);
      case Preparing _, Setback _ -> {}
    }
  }

  private void spoke(Line line, boolean pong) {
    setLine(line);
    if (phase instanceof Doubtful doubt && (pong || !doubt.oneWay())) {
      abandon(doubt.attempt());
      effects.add(new Note(CONNECTED, "The gateway answered, so the link stays as it is."));
      phase = new Up(line);
    }
    if (phase instanceof Up && line.lostOneWay()) {
      doubt(line, true);
    }
  }

  private void check(Line line, Hint hint) {
    if (line.id().localAddress() != null
        && hint.lostAddresses().contains(line.id().localAddress())) {
      effects.add(new Log("local address gone; forcing reconnect"));
      lose(
          line, Trouble.network("This computer no longer has the link's address."), this::retryNow);
      // A candidate that has just taken over was dialled before the change too.
      line().ifPresent(successor -> check(successor, hint));
    } else if (line.pings().unanswered().isEmpty()
        || reached(now, line.pings().last().sentAt().plus(BURST))) {
      effects.add(new Note(PROBE, "Checking the link."));
      setLine(ping(line));
    }
  }

  private Line ping(Line line) {
    Line pinged = line.pinged(now);
    effects.add(
        new SendPing(line.generation(), pinged.pings().last().number(), line.id().rpcPings()));
    return pinged;
  }

  private void doubt(Line line, boolean oneWay) {
    forgiveIfStable(line);
    effects.add(
        new Note(PROBE, oneWay ? "The gateway talks but does not hear us." : "A ping is overdue."));
    phase = new Doubtful(line, now, oneWay, dial(Progress.CONNECTING, "Dialling a second socket."));
  }

  private void dead(Line line) {
    effects.add(new Log("websocket silent drop detected; forcing reconnect"));
    lose(line, SILENT, this::retryLater);
  }

  /** Ends the line. A candidate that is already on its way becomes the next one. */
  private void lose(Line line, Trouble trouble, Consumer<Trouble> retry) {
    @Nullable Attempt candidate = attempt().orElse(null);
    forgiveIfStable(line);
    retire(line, trouble);
    effects.add(new Note(TROUBLE, trouble.sentence()));
    switch (candidate) {
      case Contest contest -> promote(contest.line());
      case Dialing dial -> phase = new Down(dial, trouble);
      case Waiting _ -> retry.accept(trouble);
      case null -> retry.accept(trouble);
    }
  }

  private void retire(Line line, Trouble trouble) {
    effects.add(new Abort(line.generation()));
    effects.add(new Retire(trouble));
  }

  private void promote(Line line) {
    phase = new Up(line);
    effects.add(new Note(CONNECTED, "Connected."));
    effects.add(new Promote(line.generation()));
  }

  private void forgiveIfStable(Line line) {
    if (reached(now, line.id().readyAt().plus(STABLE_AFTER))) {
      pacing = pacing.stable();
    }
  }

  // The attempt.

  private void fromDial(Dialing dial, News news) {
    switch (news) {
      case Closed(Trouble trouble) -> fail(dial, trouble);
      case Ready ready -> {
        var id = new Line.Identity(dial.generation(), ready.rpcPings(), ready.localAddress(), now);
        Line fresh = ping(Line.ready(id, now.minus(dial.startedAt())));
        if (phase instanceof Doubtful doubt) {
          setLine(ping(doubt.line()));
          setAttempt(new Contest(fresh, now.plus(timing.dialDeadline()), false));
        } else {
          promote(fresh);
        }
      }
      case Heard _, Framed _, Ponged _ -> {
        Duration deadline = max(dial.deadline(), dial.startedAt().plus(timing.dialDeadline()));
        setAttempt(dial.until(deadline, Progress.OPEN).blaming(Trouble.NEVER_READY));
      }
      case Preparing _ when dial.progress() == Progress.OUTDATED -> {}
      case Preparing _ -> setAttempt(dial.until(now.plus(timing.dialDeadline()), dial.progress()));
      case Setback(Trouble trouble) -> setAttempt(dial.blaming(trouble));
    }
  }

  private void fromCandidate(Contest contest, News news) {
    if (news instanceof Closed(Trouble trouble)) {
      fail(contest, trouble);
    } else if (news instanceof Ponged(long number) && !contest.answered()) {
      Line candidate = contest.line().ponged(number, now, timing);
      Duration roundTrip =
          max(candidate.pings().roundTrip(), line().orElseThrow().pings().roundTrip());
      setAttempt(new Contest(candidate, now.plus(max(LAST_WORD, roundTrip)), true));
    }
  }

  private void expire(Attempt attempt) {
    switch (attempt) {
      case Waiting _ -> setAttempt(dial(Progress.CONNECTING, "Dialling again."));
      case Contest contest when contest.answered() -> dead(line().orElseThrow());
      case Contest contest -> fail(contest, SILENT);
      case Dialing dial when dial.progress() == Progress.OUTDATED -> {
        abandon(dial);
        setAttempt(dial(Progress.REPLACEMENT, "Starting the dial afresh."));
      }
      case Dialing dial -> fail(dial, dial.ifOverdue());
    }
  }

  private void hurry(Attempt attempt) {
    if (attempt instanceof Waiting) {
      setAttempt(dial(Progress.CONNECTING, "Dialling without waiting."));
    } else if (attempt instanceof Dialing dial && dial.progress() == Progress.CONNECTING) {
      Duration deadline = min(dial.deadline(), dial.startedAt().plus(OUTDATED_DIAL));
      setAttempt(dial.until(deadline, Progress.OUTDATED));
    }
  }

  private Attempt dial(Progress progress, String why) {
    Duration earliest = pacing.earliestDial(timing);
    if (!reached(now, earliest)) {
      return new Waiting(earliest, earliest.minus(now));
    }
    pacing = pacing.dialed(timing, now);
    effects.add(new Note(DIAL, why));
    effects.add(new Dial(++generations));
    return new Dialing(
        generations, now, now.plus(timing.dialDeadline()), progress, Trouble.NO_ANSWER);
  }

  private void fail(Attempt attempt, Trouble trouble) {
    abandon(attempt);
    effects.add(new Note(TROUBLE, trouble.sentence()));
    if (phase instanceof Doubtful) {
      // The line may yet speak, so a candidate's failure decides nothing, not even a refusal.
      setAttempt(backoff());
    } else if (trouble.kind() == Trouble.Kind.SIGN_IN) {
      effects.add(new Log("gateway refused sign-in: " + trouble.sentence()));
      phase = new Refused(trouble);
    } else {
      effects.add(new Log("dial failed: " + trouble.sentence()));
      retryLater(trouble);
    }
  }

  private void retryNow(Trouble trouble) {
    phase = new Down(dial(Progress.CONNECTING, "Dialling without waiting."), trouble);
  }

  private void retryLater(Trouble trouble) {
    Waiting wait = backoff();
    long millis = wait.delay().toMillis();
    effects.add(
        new Log(
            "scheduling gateway reconnect in " + millis + "ms (attempt " + pacing.attempt() + ")"));
    effects.add(new Note(RETRY, "Next try in %.1f s.".formatted(millis / 1000.0)));
    phase = new Down(wait, trouble);
  }

  private Waiting backoff() {
    Duration delay = pacing.backoff(timing, now, machine.jitter().getAsDouble());
    Duration until = max(now.plus(delay), pacing.earliestDial(timing));
    pacing = pacing.failed(now);
    return new Waiting(until, until.minus(now));
  }

  private void abandon(Attempt attempt) {
    switch (attempt) {
      case Dialing dial -> effects.add(new Abort(dial.generation()));
      case Contest contest -> effects.add(new Abort(contest.line().generation()));
      case Waiting _ -> {}
    }
  }

  // The two parts of the phase.

  private Optional<Line> line() {
    return switch (phase) {
      case Up up -> Optional.of(up.line());
      case Doubtful doubt -> Optional.of(doubt.line());
      case Stopped _, Refused _, Down _ -> Optional.empty();
    };
  }

  private void setLine(Line line) {
    phase =
        phase instanceof Doubtful doubt
            ? new Doubtful(line, doubt.since(), doubt.oneWay(), doubt.attempt())
            : new Up(line);
  }

  private Optional<Attempt> attempt() {
    return switch (phase) {
      case Down down -> Optional.of(down.attempt());
      case Doubtful doubt -> Optional.of(doubt.attempt());
      case Stopped _, Refused _, Up _ -> Optional.empty();
    };
  }

  private void setAttempt(Attempt attempt) {
    phase =
        switch (phase) {
          case Down down -> new Down(attempt, down.trouble());
          case Doubtful doubt -> new Doubtful(doubt.line(), doubt.since(), doubt.oneWay(), attempt);
          case Stopped _, Refused _, Up _ ->
              throw new IllegalStateException("No attempt in " + phase);
        };
  }

  private boolean due(Optional<Duration> deadline) {
    return deadline.isPresent() && reached(now, deadline.get());
  }
}
