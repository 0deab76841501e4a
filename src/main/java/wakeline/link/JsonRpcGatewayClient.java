package wakeline.link;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static wakeline.loop.Durations.max;
import static wakeline.loop.Durations.reached;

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
import wakeline.net.ConnectFailure;
import wakeline.net.ws.Dialer;

/**
 * Keeps one gateway connected, by feeding {@link LinkMachine} its inputs and performing its
 * effects. Every pane shares it, and calls it on the loop only. Callbacks run on the loop, and
 * never inside the call that registered them.
 */
public final class JsonRpcGatewayClient {
  private static final Duration ACK_LIFETIME = Duration.ofSeconds(1);
  private static final Duration NOTICEABLE_ROUND_TRIP = Duration.ofMillis(150);
  private static final Duration TYPING_PROBE_INTERVAL = Duration.ofSeconds(5);

  /** Receives the events of the current socket. Connects and disconnects always alternate. */
  public interface Listener {
    void onConnected(JsonNode greeting);

    void onPush(JsonNode frame);

    /** This runs before the pending calls fail. */
    void onDisconnected();
  }

  private final Loop loop;
  private final Dialer dialer;
  private final WireProtocol protocol;
  private final LinkMachine machine;
  private final LinkLog log;
  private final PendingCalls calls;
  private final LinkTimer timer;
  private final PendingPings pings = new PendingPings();
  private final Publisher<LinkStatus> status = new Publisher<>(LinkStatus.STARTING);
  private final List<Listener> listeners = new ArrayList<>();
  private final List<Runnable> staleNetworkListeners = new ArrayList<>();
  private final Map<Long, SocketSession> sessions = new HashMap<>();
  private final Queue<LinkInput> inputs = new ArrayDeque<>();

  private LinkState state = LinkState.INITIAL;
  private @Nullable SocketSession current;
  private boolean stepping;

  /**
   * A doubtful socket is given longer after a prompt, but not after a poll that followed a ping.
   */
  private boolean writesMoreThanPolls;

  private Duration nextTypingProbeAt = Duration.ZERO;
  private long lastCallId;
  private long staleDrops;

  /** Creates a stopped client. The jitter gives random numbers from 0 to 1. */
  public JsonRpcGatewayClient(
      Loop loop, Dialer dialer, WireProtocol protocol, LinkTiming timing, DoubleSupplier jitter) {
    this.loop = loop;
    this.dialer = dialer;
    this.protocol = protocol;
    this.machine = new LinkMachine(timing, jitter);
    this.log = new LinkLog(loop);
    this.calls = new PendingCalls(loop);
    this.timer = new LinkTimer(loop, () -> feed(new LinkInput.Tick()));
  }

  public Published<LinkStatus> status() {
    return status;
  }

  /** Publishes the recent events, newest first. */
  public Published<List<LinkEvent>> timeline() {
    return log.timeline();
  }

  /** Returns how many frames and callbacks of ended generations have been dropped. */
  long staleDrops() {
    return staleDrops;
  }

  /** Returns how many bytes have come of a frame that is still arriving, or else 0. */
  public long incomingBytes() {
    loop.assertOnLoop();
    return current == null ? 0 : current.incomingBytes();
  }

  /** Dials a second socket to the same gateway, which the caller closes. */
  public UploadSocket uploadSocket() {
    loop.assertOnLoop();
    return new UploadSocket(loop, dialer.inUse(), protocol);
  }

  /** Adds a listener. The thread that creates the client may do so before it posts the start. */
  public void addListener(Listener listener) {
    listeners.add(listener);
  }

  /**
   * Adds a listener for the moments after which the gateway's other connections may be dead: a
   * wake, a network change, and the end of the link's own socket.
   */
  public void addStaleNetworkListener(Runnable listener) {
    staleNetworkListeners.add(listener);
  }

  public void start() {
    feed(new LinkInput.Start());
  }

  public void stop() {
    feed(new LinkInput.Stop());
  }

  public void trigger(ProbeTrigger trigger) {
    if (trigger.mayHaveMoved()) {
      staleNetworkListeners.forEach(this::runCallback);
    }
    feed(new LinkInput.Triggered(trigger));
  }

  /** While a turn runs, a short silence is probed. */
  public void setTurnRunning(boolean running) {
    feed(new LinkInput.TurnRunning(running));
  }

  /** Probes now and then while the user types, so that a dead socket is replaced before Enter. */
  public void onTyping() {
    loop.assertOnLoop();
    if (reached(loop.elapsed(), nextTypingProbeAt)) {
      nextTypingProbeAt = loop.elapsed().plus(TYPING_PROBE_INTERVAL);
      feed(new LinkInput.Probe());
    }
  }

  /** Makes a call on the current socket. Nothing is queued for a later socket. */
  public void call(String method, JsonNode params, Consumer<CallResult<JsonNode>> callback) {
    loop.assertOnLoop();
    long id = ++lastCallId;
    if (write(protocol.call(id, method, params), protocol.isPoll(method))) {
      calls.add(id, slowAfter(), () -> feed(new LinkInput.Probe()), guarded(callback));
    } else {
      loop.execute(() -> callback.accept(new CallResult.NeverSent<>()));
    }
  }

  /** Writes a frame that has no reply, and returns false if it was never sent. */
  public boolean send(String frame) {
    return write(frame, false);
  }

  private boolean write(String frame, boolean poll) {
    loop.assertOnLoop();
    writesMoreThanPolls |= !poll;
    return current != null && current.send(frame);
  }

  /** Proves the socket now. The result is empty if it ends first, or if the pong is late. */
  public void ping(Consumer<Optional<PingAck>> callback) {
    loop.assertOnLoop();
    if (current == null) {
      loop.execute(() -> callback.accept(Optional.empty()));
      return;
    }
    Optional<PingAck> reply = pings.takeRecentReply(loop.wall(), roundTrip().dividedBy(4));
    if (reply.isPresent() && reached(roundTrip(), NOTICEABLE_ROUND_TRIP) && !current.isWriting()) {
      loop.execute(() -> callback.accept(reply));
    } else {
      pings.add(current.lastPing() + 1, loop.wall(), guarded(callback));
      feed(new LinkInput.Probe());
    }
  }

  /**
   * Returns whether the ack is from the current socket and under a second old, sleep included, and
   * a frame would be written at once.
   */
  public boolean isFresh(PingAck ack) {
    loop.assertOnLoop();
    return current != null
        && current.generation() == ack.generation()
        && !current.isWriting()
        && Duration.between(ack.at(), loop.wall()).abs().compareTo(ACK_LIFETIME) <= 0;
  }

  /** Steps the machine. An input raised by an effect waits until that step's effects are done. */
  private void feed(LinkInput input) {
    loop.assertOnLoop();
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
        // The status follows the effects, so a subscriber that sees CONNECTED can call at once.
        runCallback(() -> status.set(status.get().next(before, state, loop)));
      }
    } finally {
      stepping = false;
      machine.nextDeadline(state, loop.elapsed()).ifPresentOrElse(timer::fireBy, timer::cancel);
    }
  }

  private void perform(LinkEffect effect) {
    switch (effect) {
      case LinkEffect.Dial(long number) ->
          sessions.put(
              number, new SocketSession(number, loop, protocol, new SessionOwner(), dialer));
      case LinkEffect.Abort(long number) -> requireNonNull(sessions.remove(number)).end();
      case LinkEffect.SendPing ping -> session(ping.generation()).ping(ping.number(), ping.rpc());
      case LinkEffect.Promote(long number) -> {
        SocketSession promoted = session(number);
        current = promoted;
        promoted.promote();
        notifyListeners(listener -> listener.onConnected(promoted.greeting()));
      }
      case LinkEffect.Retire(ConnectFailure failure) -> {
        current = null;
        staleNetworkListeners.forEach(this::runCallback);
        notifyListeners(Listener::onDisconnected);
        calls.failAll(failure);
        pings.failAll();
      }
      case LinkEffect.AddToTimeline note ->
          runCallback(() -> log.addToTimeline(note.kind(), note.text()));
      case LinkEffect.Log(String line) -> log.lifecycle(line);
    }
  }

  private void notifyListeners(Consumer<Listener> event) {
    listeners.forEach(listener -> runCallback(() -> event.accept(listener)));
  }

  private <T> Consumer<T> guarded(Consumer<T> callback) {
    return value -> runCallback(() -> callback.accept(value));
  }

  /**
   * Runs a caller's code, and rethrows its failure in a separate task. A step that was left half
   * done would leave the machine with sockets that do not exist.
   */
  private void runCallback(Runnable callback) {
    try {
      callback.run();
    } catch (RuntimeException e) {
      loop.execute(
          () -> {
            throw e;
          });
    }
  }

  private SocketSession session(long number) {
    return requireNonNull(sessions.get(number));
  }

  private Duration roundTrip() {
    return requireNonNullElse(status.get().roundTrip(), Duration.ZERO);
  }

  private Duration slowAfter() {
    return max(machine.timing().hedgeFloor(), roundTrip().multipliedBy(3));
  }

  private Duration maxProofTime() {
    return max(ACK_LIFETIME, slowAfter());
  }

  private final class SessionOwner implements SocketSession.Owner {
    private boolean wasWriting;

    @Override
    public void report(LinkInput.FromSocket event) {
      feed(event);
    }

    @Override
    public void onFrame(long generation, WireProtocol.Inbound frame) {
      // No call has been made on a candidate, so only the current socket's frames matter.
      if (current == null || current.generation() != generation) {
        return;
      }
      switch (frame) {
        // An ack promises that a frame goes out at once, so none is given behind a large frame.
        case WireProtocol.Pong _ when current.isWriting() -> {}
        case WireProtocol.Pong(long ping) ->
            pings.onPong(ping, new PingAck(generation, loop.wall()), maxProofTime());
        case WireProtocol.Reply reply -> {
          var ack = new PingAck(generation, loop.wall());
          calls.sentAt(reply.id()).ifPresent(sentAt -> pings.onReply(sentAt, ack, maxProofTime()));
          calls.complete(reply.id(), reply.result());
        }
        case WireProtocol.Push push -> notifyListeners(listener -> listener.onPush(push.frame()));
        case WireProtocol.Malformed(String reason) -> log.skippedFrame(reason);
        case WireProtocol.Greeting _ -> {}
      }
    }

    @Override
    public void onWrite(int bytes) {
      feed(
          new LinkInput.Wrote(
              bytes, writesMoreThanPolls && pings.gaveAckWithin(ACK_LIFETIME, loop.wall())));
      boolean writing = current != null && current.isWriting();
      writesMoreThanPolls &= writing;
      if (wasWriting && !writing) {
        // Whoever has asked for an ack meanwhile needs a pong from after the frame.
        feed(new LinkInput.Probe());
      }
      wasWriting = writing;
    }

    @Override
    public void onTransferProgress() {
      calls.onTransferProgress();
    }

    @Override
    public void onStaleEvent() {
      staleDrops++;
    }
  }
}
