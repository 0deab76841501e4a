package wakeline.chat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import wakeline.chat.port.ChatCommands;
import wakeline.chat.port.ChatContext;
import wakeline.chat.port.RemoteChat;
import wakeline.link.CallResult;

/**
 * One chat's calls that the user waits for, such as a rename or a command. Each goes once, when the
 * chat is attached and the link has just been proven, and is never kept for a later socket.
 */
final class PendingActions {
  private static final Duration ATTACH_TIMEOUT = Duration.ofSeconds(30);

  /** What a call means for the chat's messages. */
  enum Effect {
    NONE,
    /** They wait for it, since it may change how they are answered. */
    CHANGES
  }

  private final ChatContext context;
  private final RemoteChat remote;
  private final Runnable onChanged;
  private final List<Action<?>> waiting = new ArrayList<>();
  private int changing;

  PendingActions(ChatContext context, RemoteChat remote, Runnable onChanged) {
    this.context = context;
    this.remote = remote;
    this.onChanged = onChanged;
  }

  boolean hasWaiting() {
    return !waiting.isEmpty();
  }

  boolean blocksMessages() {
    return changing > 0;
  }

  /** The caller tells the chat that it has changed. */
  <T> void add(
      Effect effect,
      BiConsumer<ChatCommands, Consumer<CallResult<T>>> call,
      Consumer<CallResult<T>> done) {
    var action = new Action<>(effect, call, done);
    waiting.add(action);
    context
        .loop()
        .schedule(
            ATTACH_TIMEOUT,
            () -> {
              if (waiting.remove(action)) {
                action.end(new CallResult.Failed<>("The gateway has not opened this chat."));
              }
            });
  }

  void start() {
    takeAll().forEach(Action::start);
  }

  /** Ends those that wait. The reason is empty if it is that the link is down. */
  void abandon(String reason) {
    takeAll().forEach(action -> context.loop().execute(() -> action.fail(reason)));
  }

  private List<Action<?>> takeAll() {
    List<Action<?>> all = List.copyOf(waiting);
    waiting.clear();
    return all;
  }

  private final class Action<T> {
    private final int weight;
    private final BiConsumer<ChatCommands, Consumer<CallResult<T>>> call;
    private final Consumer<CallResult<T>> done;

    Action(
        Effect effect,
        BiConsumer<ChatCommands, Consumer<CallResult<T>>> call,
        Consumer<CallResult<T>> done) {
      this.weight = effect == Effect.CHANGES ? 1 : 0;
      this.call = call;
      this.done = done;
      changing += weight;
    }

    void start() {
      context.afterPing(() -> call.accept(remote.commands(), this::end), () -> fail(""));
    }

    void fail(String reason) {
      end(reason.isEmpty() ? new CallResult.NeverSent<>() : new CallResult.Failed<>(reason));
    }

    void end(CallResult<T> result) {
      changing -= weight;
      done.accept(result);
      onChanged.run();
    }
  }
}
