package wakeline.link;

import static java.nio.charset.StandardCharsets.UTF_8;
import static wakeline.loop.Durations.max;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;
import wakeline.loop.Loop;
import wakeline.loop.Published;
import wakeline.loop.Publisher;

/**
 * One gateway's link, shared by every pane: the thin driver of {@link LinkMachine}. Call it on the
 * loop only. Callbacks run on the loop, and never inside the call that registered them.
 */
public final class JsonRpcGatewayClient {
  private static final Duration PROOF_LASTS = Duration.ofSeconds(1);

  /** Hears of the current socket only. Every {@code up} but the first follows a {@code down}. */
  public interface Listener {
    void up(JsonNode greeting);

    void pushed(JsonNode frame);

    /** Comes before the pending calls are failed. */
    void down();
  }

  private final Loop loop;
  private final Dialer dialer;
  private final Protocol protocol;
  private final LinkMachine machine;
  private final LinkJournal journal;
  private final PendingCalls calls;
  private final Alarm alarm;
  private final PendingProofs proofs = new PendingProofs();
  private final Publisher<LinkStatus> status = new Publisher<>(LinkStatus.STARTING);
  private final List<Listener> listeners = new ArrayList<>();
  private final Map<Long, Generation> sockets = new HashMap<>();
  private final Queue<LinkInput> inputs = new ArrayDeque<>();

  private LinkState state = LinkState.INITIAL;
  private @Nullable Generation current;
  private boolean stepping;
  private long lastCallId;
  private long staleDrops;

  /** Creates a stopped client. The jitter gives random numbers from 0 to 1. */
  public JsonRpcGatewayClient(
      Loop loop, Dialer dialer, Protocol protocol, LinkTiming timing, DoubleSupplier jitter) {
    this.loop = loop;
    this.dialer = dialer;
    this.protocol = protocol;
    this.machine = new LinkMachine(timing, jitter);
    this.journal = new LinkJournal(loop);
    this.calls = new PendingCalls(loop);
    this.alarm = new Alarm(loop, () -> feed(new LinkInput.Tick()));
  }

  public Published<LinkStatus> status() {
    return status;
  }

  /** The recent events, newest first. */
  public Published<List<LinkEvent>> timeline() {
    return journal.timeline();
  }

  /** How many frames and callbacks of ended generations have been dropped. */
  public long staleDrops() {
    return staleDrops;
  }

  /** Dials a second socket to the same gateway, which the caller closes. */
  public SideLine sideLine() {
    return new SideLine(loop, dialer.inUse(), protocol);
  }

  public void listen(Listener listener) {
    listeners.add(listener);
  }

  public void start() {
    feed(new LinkInput.Start());
  }

  public void stop() {
    feed(new LinkInput.Stop());
  }

  public void hint(Hint hint) {
    feed(new LinkInput.Hinted(hint));
  }

  /** While a turn runs, a short silence is probed. */
  public void setTurnRunning(boolean running) {
    feed(new LinkInput.TurnRunning(running));
  }

  /** Calls on the current socket. Nothing is queued for a later one. */
  public void call(String method, JsonNode params, Consumer<Outcome<JsonNode>> done) {
    long id = ++lastCallId;
    if (send(protocol.call(id, method, params))) {
      calls.add(id, hedgeDelay(), () -> feed(new LinkInput.Probe()), guarded(done));
    } else {
      loop.execute(() -> done.accept(new Outcome.NeverSent<>()));
    }
  }

  /** Writes a frame that has no answer. False means that it was never sent. */
  public boolean send(String frame) {
    if (current == null || !current.send(frame)) {
      return false;
    }
    feed(new LinkInput.Wrote(frame.getBytes(UTF_8).length));
    return true;
  }

  /** Pings now. The result is empty if the socket ends first, or if the pong is late. */
  public void prove(Consumer<Optional<Proof>> done) {
    if (current == null) {
      loop.execute(() -> done.accept(Optional.empty()));
    } else {
      proofs.add(current.lastPing() + 1, loop.wall(), guarded(done));
      feed(new LinkInput.Probe());
    }
  }

  /** Whether the proof is for the current socket and under a second old, sleep included. */
  public boolean stillHolds(Proof proof) {
    return current != null
        && current.number() == proof.generation()
        && Duration.between(proof.at(), loop.wall()).abs().compareTo(PROOF_LASTS) <= 0;
  }

  /** Steps the machine. An input raised by an effect waits until that step's effects are done. */
  private void feed(LinkInput input) {
    inputs.add(input);
    if (stepping) {
      return;
    }
    stepping = true;
    try {
      while (!inputs.isEmpty()) {
        LinkState before = state;
        LinkMachine.Step step = machine.step(before, inputs.remove(), loop.elapsed());
        state = step.state();
        step.effects().forEach(this::perform);
        // After the effects, so that whoever hears "connected" can call at once.
        callOut(() -> status.set(status.get().next(before, state, loop)));
      }
    } finally {
      stepping = false;
      machine.nextDeadline(state, loop.elapsed()).ifPresentOrElse(alarm::ringBy, alarm::disarm);
    }
  }

  private void perform(LinkEffect effect) {
    switch (effect) {
      case LinkEffect.Dial(long number) ->
          sockets.put(number, new Generation(number, loop, protocol, new Arrivals(), dialer));
      case LinkEffect.Abort(long number) -> {
        generation(number).end();
        sockets.remove(number);
      }
      case LinkEffect.SendPing ping ->
          generation(ping.generation()).ping(ping.number(), ping.rpc());
      case LinkEffect.Promote(long number) -> {
        Generation promoted = generation(number);
        current = promoted;
        promoted.promote();
        tell(listener -> listener.up(promoted.greeting()));
      }
      case LinkEffect.Retire(Trouble trouble) -> {
        current = null;
        tell(Listener::down);
        calls.failAll(trouble);
        proofs.failAll();
      }
      case LinkEffect.Note note -> callOut(() -> journal.note(note.kind(), note.text()));
      case LinkEffect.Log(String line) -> journal.log(line);
    }
  }

  private void tell(Consumer<Listener> news) {
    listeners.forEach(listener -> callOut(() -> news.accept(listener)));
  }

  private <T> Consumer<T> guarded(Consumer<T> callback) {
    return value -> callOut(() -> callback.accept(value));
  }

  /**
   * Runs a caller's code. If it fails, the loop hears of that in a task of its own: a step left
   * half done would leave the machine believing in sockets that do not exist.
   */
  private void callOut(Runnable callback) {
    try {
      callback.run();
    } catch (RuntimeException e) {
      loop.execute(
          () -> {
            throw e;
          });
    }
  }

  private Generation generation(long number) {
    return Optional.ofNullable(sockets.get(number)).orElseThrow();
  }

  private Duration hedgeDelay() {
    Duration roundTrip = status.get().roundTrip();
    return Line.hedgeDelay(machine.timing(), roundTrip == null ? Duration.ZERO : roundTrip);
  }

  private final class Arrivals implements Generation.Owner {
    @Override
    public void report(LinkInput.FromSocket news) {
      feed(news);
    }

    @Override
    public void received(long generation, Protocol.Inbound frame) {
      // A candidate has asked for nothing yet, so only the current socket is listened to.
      if (current == null || current.number() != generation) {
        return;
      }
      switch (frame) {
        case Protocol.Pong(long ping) ->
            proofs.ponged(ping, new Proof(generation, loop.wall()), max(PROOF_LASTS, hedgeDelay()));
        case Protocol.Reply reply -> calls.end(reply.id(), reply.outcome());
        case Protocol.Push push -> tell(listener -> listener.pushed(push.frame()));
        case Protocol.Malformed(String reason) -> journal.skippedFrame(reason);
        case Protocol.Greeting _ -> {}
      }
    }

    @Override
    public void dropped() {
      staleDrops++;
    }
  }
}
