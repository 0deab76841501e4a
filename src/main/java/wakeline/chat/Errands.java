package wakeline.chat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import wakeline.link.CallResult;

/**
 * One chat's calls that the user waits for, such as a rename or a command. Each goes once, when the
 * chat is attached and the link has just been proven, and is never kept for a later socket.
 */
final class Errands {
  private static final Duration ATTACH_WITHIN = Duration.ofSeconds(30);

  /** What a call means for the chat's messages. */
  enum Effect {
    NONE,
    /** They wait for it, since it may change how they are answered. */
    CHANGES
  }

  private final ChatServices services;
  private final RemoteChat remote;
  private final Runnable changed;
  private final List<Errand<?>> waiting = new ArrayList<>();
  private int changing;

  Errands(ChatServices services, RemoteChat remote, Runnable changed) {
    this.services = services;
    this.remote = remote;
    this.changed = changed;
  }

  boolean anyWaits() {
    return !waiting.isEmpty();
  }

  boolean holdsMessages() {
    return changing > 0;
  }

  /** The caller tells the chat that it has changed. */
  <T> void add(
      Effect effect,
      BiConsumer<Controls, Consumer<CallResult<T>>> call,
      Consumer<CallResult<T>> done) {
    var errand = new Errand<>(effect, call, done);
    waiting.add(errand);
    services
        .loop()
        .schedule(
            ATTACH_WITHIN,
            () -> {
              if (waiting.remove(errand)) {
                errand.end(new CallResult.Rejected<>(0, "The gateway has not opened this chat."));
              }
            });
  }

  void start() {
    takeAll().forEach(Errand::start);
  }

  /** Ends those that wait. The reason is empty if it is that the link is down. */
  void abandon(String reason) {
    takeAll().forEach(errand -> services.loop().execute(() -> errand.fail(reason)));
  }

  private List<Errand<?>> takeAll() {
    List<Errand<?>> all = List.copyOf(waiting);
    waiting.clear();
    return all;
  }

  private final class Errand<T> {
    private final int weight;
    private final BiConsumer<Controls, Consumer<CallResult<T>>> call;
    private final Consumer<CallResult<T>> done;

    Errand(
        Effect effect,
        BiConsumer<Controls, Consumer<CallResult<T>>> call,
        Consumer<CallResult<T>> done) {
      this.weight = effect == Effect.CHANGES ? 1 : 0;
      this.call = call;
      this.done = done;
      changing += weight;
    }

    void start() {
      services.whenProven(() -> call.accept(remote.controls(), this::end), () -> fail(""));
    }

    void fail(String reason) {
      end(reason.isEmpty() ? new CallResult.NeverSent<>() : new CallResult.Rejected<>(0, reason));
    }

    void end(CallResult<T> outcome) {
      changing -= weight;
      done.accept(outcome);
      changed.run();
    }
  }
}
