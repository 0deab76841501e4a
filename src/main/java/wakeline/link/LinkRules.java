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
import wakeline.link.LinkEffect.AddToTimeline;
import wakeline.link.LinkEffect.Dial;
import wakeline.link.LinkEffect.Log;
import wakeline.link.LinkEffect.Promote;
import wakeline.link.LinkEffect.Retire;
import wakeline.link.LinkEffect.SendPing;
import wakeline.link.LinkInput.BytesReceived;
import wakeline.link.LinkInput.Closed;
import wakeline.link.LinkInput.FrameReceived;
import wakeline.link.LinkInput.PartialFailure;
import wakeline.link.LinkInput.PongReceived;
import wakeline.link.LinkInput.Preparing;
import wakeline.link.LinkInput.Ready;
import wakeline.link.LinkInput.SocketEvent;
import wakeline.link.LinkState.Attempt;
import wakeline.link.LinkState.Candidate;
import wakeline.link.LinkState.Dialing;
import wakeline.link.LinkState.Doubtful;
import wakeline.link.LinkState.Down;
import wakeline.link.LinkState.Phase;
import wakeline.link.LinkState.Progress;
import wakeline.link.LinkState.Refused;
import wakeline.link.LinkState.Stopped;
import wakeline.link.LinkState.Up;
import wakeline.link.LinkState.Waiting;
import wakeline.net.ConnectFailure;

/**
 * Holds every transition of the link. An instance lives for one {@link LinkMachine#step}.
 *
 * <p>There is at most one current <em>socket</em>, and at most one <em>attempt</em> to open
 * another. Down has only an attempt, Up only a socket, and Doubtful both. An overdue ping starts a
 * second dial early, because that is cheap. The current socket is dropped late, once the candidate
 * has shown that the server answers while the socket stays silent. A dead socket is therefore
 * replaced quickly, and a slow one is kept.
 */
final class LinkRules {
  private static final Duration STABLE_AFTER = Duration.ofSeconds(10);
  private static final Duration MIN_PROBE_INTERVAL = Duration.ofMillis(100);
  private static final Duration OUTDATED_DIAL_TIMEOUT = Duration.ofSeconds(1);
  private static final ConnectFailure SILENT =
      ConnectFailure.network("The gateway stopped answering.");

  private final LinkMachine machine;
  private final LinkTiming timing;
  private final Duration now;
  private final List<LinkEffect> effects = new ArrayList<>();
  private Phase phase;
  private ReconnectBackoff backoff;
  private long generations;
  private boolean turnRunning;

  LinkRules(LinkMachine machine, LinkState state, Duration now) {
    this.machine = machine;
    this.timing = machine.timing();
    this.now = now;
    this.phase = state.phase();
    this.backoff = state.backoff();
    this.generations = state.generations();
    this.turnRunning = state.turnRunning();
  }

  LinkMachine.Step apply(LinkInput input) {
    switch (input) {
      case LinkInput.Start _ -> start();
      case LinkInput.Stop _ -> stop();
      case LinkInput.Tick _ -> tick();
      case LinkInput.Triggered(ProbeTrigger trigger) -> onTrigger(trigger);
      case LinkInput.Probe _ -> socket().ifPresent(socket -> setSocket(ping(socket)));
      case LinkInput.TurnRunning(boolean running) -> turnRunning = running;
      case LinkInput.Wrote(int bytes, boolean proven) ->
          socket().ifPresent(socket -> setSocket(socket.afterWrite(bytes, proven, now)));
      case LinkInput.FromSocket(long generation, SocketEvent event) ->
          onSocketEvent(generation, event);
    }
    return new LinkMachine.Step(
        new LinkState(phase, backoff, generations, turnRunning), List.copyOf(effects));
  }

  private void start() {
    if (phase instanceof Stopped || phase instanceof Refused) {
      phase = new Down(dial(Progress.CONNECTING, "Connecting."), null);
    }
  }

  private void stop() {
    attempt().ifPresent(this::abandon);
    socket()
        .ifPresent(socket -> retire(socket, ConnectFailure.network("The connection was closed.")));
    phase = new Stopped();
  }

  private void tick() {
    socket().filter(socket -> due(socket.deadAt(timing))).ifPresent(this::dropSilentSocket);
    socket()
        .filter(socket -> reached(now, socket.nextPingAt(timing, turnRunning)))
        .ifPresent(socket -> setSocket(ping(socket)));
    if (phase instanceof Up(SocketLiveness socket) && due(socket.doubtAt(timing))) {
      doubt(socket, false);
    }
    attempt().filter(attempt -> reached(now, attempt.deadline())).ifPresent(this::expire);
  }

  private void onTrigger(ProbeTrigger trigger) {
    if (phase instanceof Stopped) {
      return;
    }
    effects.add(new AddToTimeline(HINT, trigger.reason()));
    boolean moved = trigger.mayHaveMoved();
    if (moved) {
      backoff = backoff.afterTrigger(now);
    }
    if (moved || trigger.kind() == ProbeTrigger.Kind.USER) {
      attempt().ifPresent(this::hurry);
    }
    socket().ifPresent(socket -> probe(socket, trigger));
    if (trigger.kind() == ProbeTrigger.Kind.USER) {
      start();
    }
  }

  private void onSocketEvent(long generation, SocketEvent event) {
    Optional<SocketLiveness> socket = socket().filter(it -> it.generation() == generation);
    if (socket.isPresent()) {
      onCurrentSocketEvent(socket.get(), event);
    } else if (attempt().orElse(null) instanceof Dialing dial && dial.generation() == generation) {
      onDialEvent(dial, event);
    } else if (attempt().orElse(null) instanceof Candidate it
        && it.socket().generation() == generation) {
      onCandidateEvent(it, event);
    }
  }

  // The following rules concern the current socket.

  private void onCurrentSocketEvent(SocketLiveness socket, SocketEvent event) {
    switch (event) {
      case Closed(ConnectFailure failure) -> {
        effects.add(new Log("websocket closed: " + failure.message()));
        dropSocket(socket, failure, this::retryLater);
      }
      case PongReceived(long number) -> onTraffic(socket.afterPong(number, now, timing), true);
      case FrameReceived _, Ready _ -> onTraffic(socket.afterFrame(now), false);
      case BytesReceived _ -> onTraffic(socket.afterBytes(now), false);
      case Preparing _, PartialFailure _ -> {}
    }
  }

  private void onTraffic(SocketLiveness socket, boolean pong) {
    setSocket(socket);
    if (phase instanceof Doubtful doubt && (pong || !doubt.oneWay())) {
      abandon(doubt.attempt());
      effects.add(
          new AddToTimeline(CONNECTED, "The gateway answered, so Wakeline keeps this connection."));
      phase = new Up(socket);
    }
    if (phase instanceof Up && socket.lostOneWay()) {
      doubt(socket, true);
    }
  }

  private void probe(SocketLiveness socket, ProbeTrigger trigger) {
    if (socket.id().localAddress() != null
        && trigger.lostAddresses().contains(socket.id().localAddress())) {
      effects.add(new Log("local address gone; forcing reconnect"));
      dropSocket(
          socket,
          ConnectFailure.network("This computer has left the network that the connection used."),
          this::retryNow);
      // A candidate that has just taken over was dialled before the change too.
      socket().ifPresent(successor -> probe(successor, trigger));
    } else if (socket.pings().unanswered().isEmpty()
        || reached(now, socket.pings().last().sentAt().plus(MIN_PROBE_INTERVAL))) {
      effects.add(new AddToTimeline(PROBE, "Checking the connection."));
      setSocket(ping(socket));
    }
  }

  private SocketLiveness ping(SocketLiveness socket) {
    SocketLiveness pinged = socket.afterPing(now);
    effects.add(
        new SendPing(socket.generation(), pinged.pings().last().number(), socket.id().rpcPings()));
    return pinged;
  }

  private void doubt(SocketLiveness socket, boolean oneWay) {
    resetBackoffIfStable(socket);
    effects.add(
        new AddToTimeline(
            PROBE,
            oneWay
                ? "The gateway still sends, but does not seem to receive."
                : "The gateway is late with its answer."));
    phase =
        new Doubtful(
            socket,
            now,
            oneWay,
            dial(
                Progress.CONNECTING,
                "Wakeline is connecting again, and keeps the old connection until one answers."));
  }

  private void dropSilentSocket(SocketLiveness socket) {
    effects.add(new Log("websocket silent drop detected; forcing reconnect"));
    dropSocket(socket, SILENT, this::retryLater);
  }

  /** Ends the current socket. A candidate that is already being dialled becomes the next one. */
  private void dropSocket(
      SocketLiveness socket, ConnectFailure failure, Consumer<ConnectFailure> retry) {
    @Nullable Attempt pending = attempt().orElse(null);
    resetBackoffIfStable(socket);
    retire(socket, failure);
    effects.add(new AddToTimeline(TROUBLE, failure.message()));
    switch (pending) {
      case Candidate candidate -> promote(candidate.socket());
      case Dialing dial -> phase = new Down(dial, failure);
      case Waiting _ -> retry.accept(failure);
      case null -> retry.accept(failure);
    }
  }

  private void retire(SocketLiveness socket, ConnectFailure failure) {
    effects.add(new Abort(socket.generation()));
    effects.add(new Retire(failure));
  }

  private void promote(SocketLiveness socket) {
    phase = new Up(socket);
    effects.add(new AddToTimeline(CONNECTED, "Connected."));
    effects.add(new Promote(socket.generation()));
  }

  private void resetBackoffIfStable(SocketLiveness socket) {
    if (reached(now, socket.id().readyAt().plus(STABLE_AFTER))) {
      backoff = backoff.reset();
    }
  }

  // The following rules concern the attempt.

  private void onDialEvent(Dialing dial, SocketEvent event) {
    switch (event) {
      case Closed(ConnectFailure failure) -> fail(dial, failure);
      case Ready ready -> {
        var id =
            new SocketLiveness.Identity(
                dial.generation(), ready.rpcPings(), ready.localAddress(), now);
        SocketLiveness fresh = ping(SocketLiveness.ready(id, now.minus(dial.startedAt())));
        if (phase instanceof Doubtful doubt) {
          setSocket(ping(doubt.socket()));
          setAttempt(new Candidate(fresh, now.plus(doubt.socket().takeoverDelay())));
        } else {
          promote(fresh);
        }
      }
      case BytesReceived _, FrameReceived _, PongReceived _ -> {
        Duration deadline = max(dial.deadline(), dial.startedAt().plus(timing.dialDeadline()));
        setAttempt(
            dial.until(deadline, Progress.OPEN).withOverdueFailure(ConnectFailure.NEVER_READY));
      }
      case Preparing _ when dial.progress() == Progress.OUTDATED -> {}
      case Preparing _ -> setAttempt(dial.until(now.plus(timing.dialDeadline()), dial.progress()));
      case PartialFailure(ConnectFailure failure) -> setAttempt(dial.withOverdueFailure(failure));
    }
  }

  private void onCandidateEvent(Candidate candidate, SocketEvent event) {
    if (event instanceof Closed(ConnectFailure failure)) {
      fail(candidate, failure);
    } else if (event instanceof PongReceived(long number)) {
      SocketLiveness answered = candidate.socket().afterPong(number, now, timing);
      setAttempt(new Candidate(answered, candidate.deadline()));
    }
  }

  private void expire(Attempt attempt) {
    switch (attempt) {
      case Waiting _ -> setAttempt(dial(Progress.CONNECTING, "Wakeline is trying again."));
      case Candidate _ -> dropSilentSocket(socket().orElseThrow());
      case Dialing dial when dial.progress() == Progress.OUTDATED -> {
        abandon(dial);
        setAttempt(dial(Progress.REPLACEMENT, "Wakeline gave up that try, and started a new one."));
      }
      case Dialing dial -> fail(dial, dial.overdueFailure());
    }
  }

  private void hurry(Attempt attempt) {
    if (attempt instanceof Waiting) {
      setAttempt(dial(Progress.CONNECTING, "Wakeline is trying again at once."));
    } else if (attempt instanceof Dialing dial && dial.progress() == Progress.CONNECTING) {
      Duration deadline = min(dial.deadline(), dial.startedAt().plus(OUTDATED_DIAL_TIMEOUT));
      setAttempt(dial.until(deadline, Progress.OUTDATED));
    }
  }

  private Attempt dial(Progress progress, String reason) {
    Duration earliest = backoff.earliestDial(timing);
    if (!reached(now, earliest)) {
      return new Waiting(earliest, earliest.minus(now));
    }
    backoff = backoff.afterDial(timing, now);
    effects.add(new AddToTimeline(DIAL, reason));
    effects.add(new Dial(++generations));
    return new Dialing(
        generations, now, now.plus(timing.dialDeadline()), progress, ConnectFailure.NO_ANSWER);
  }

  private void fail(Attempt attempt, ConnectFailure failure) {
    abandon(attempt);
    effects.add(new AddToTimeline(TROUBLE, failure.message()));
    if (phase instanceof Doubtful) {
      // The current socket may still answer, so even a candidate's refusal decides nothing.
      setAttempt(nextWait());
    } else if (failure.kind() == ConnectFailure.Kind.SIGN_IN) {
      effects.add(new Log("gateway refused sign-in: " + failure.message()));
      phase = new Refused(failure);
    } else {
      effects.add(new Log("dial failed: " + failure.message()));
      retryLater(failure);
    }
  }

  private void retryNow(ConnectFailure failure) {
    phase = new Down(dial(Progress.CONNECTING, "Wakeline is trying again at once."), failure);
  }

  private void retryLater(ConnectFailure failure) {
    Waiting wait = nextWait();
    long millis = wait.delay().toMillis();
    effects.add(
        new Log(
            "scheduling gateway reconnect in "
                + millis
                + "ms (attempt "
                + backoff.attempt()
                + ")"));
    effects.add(new AddToTimeline(RETRY, "Next try in %.1f s.".formatted(millis / 1000.0)));
    phase = new Down(wait, failure);
  }

  private Waiting nextWait() {
    Duration delay = backoff.nextDelay(timing, now, machine.jitter().getAsDouble());
    Duration until = max(now.plus(delay), backoff.earliestDial(timing));
    backoff = backoff.afterFailure(now);
    return new Waiting(until, until.minus(now));
  }

  private void abandon(Attempt attempt) {
    switch (attempt) {
      case Dialing dial -> effects.add(new Abort(dial.generation()));
      case Candidate candidate -> effects.add(new Abort(candidate.socket().generation()));
      case Waiting _ -> {}
    }
  }

  // The following methods read and replace the two parts of the phase.

  private Optional<SocketLiveness> socket() {
    return switch (phase) {
      case Up up -> Optional.of(up.socket());
      case Doubtful doubt -> Optional.of(doubt.socket());
      case Stopped _, Refused _, Down _ -> Optional.empty();
    };
  }

  private void setSocket(SocketLiveness socket) {
    phase =
        phase instanceof Doubtful doubt
            ? new Doubtful(socket, doubt.since(), doubt.oneWay(), doubt.attempt())
            : new Up(socket);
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
          case Down down -> new Down(attempt, down.failure());
          case Doubtful doubt ->
              new Doubtful(doubt.socket(), doubt.since(), doubt.oneWay(), attempt);
          case Stopped _, Refused _, Up _ ->
              throw new IllegalStateException("No attempt in " + phase);
        };
  }

  private boolean due(Optional<Duration> deadline) {
    return deadline.isPresent() && reached(now, deadline.get());
  }
}
