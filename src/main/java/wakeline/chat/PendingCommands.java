package wakeline.chat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import wakeline.chat.port.ChatCommands;
import wakeline.chat.port.ChatContext;
import wakeline.chat.port.RemoteChat;
import wakeline.link.CallResult;

/**
 * One chat's calls that the user waits for, such as a rename or a command. Each is made once, when
 * the chat is attached and a ping has just been answered, and is never kept for a later socket.
 */
final class PendingCommands {
  private static final Duration ATTACH_TIMEOUT = Duration.ofSeconds(30);

  /** Makes one call on the gateway. */
  interface Call<T> {
    void make(ChatCommands commands, Consumer<CallResult<T>> done);
  }

  private record Pending<T>(Call<T> call, Consumer<CallResult<T>> done) {}

  private final ChatContext context;
  private final RemoteChat remote;
  private final Runnable onChanged;
  private final List<Pending<?>> waiting = new ArrayList<>();
  private int blocking;

  PendingCommands(ChatContext context, RemoteChat remote, Runnable onChanged) {
    this.context = context;
    this.remote = remote;
    this.onChanged = onChanged;
  }

  boolean hasWaiting() {
    return !waiting.isEmpty();
  }

  boolean blocksMessages() {
    return blocking > 0;
  }

  <T> void add(Call<T> call, Consumer<CallResult<T>> done) {
    var pending = new Pending<>(call, done.andThen(_ -> onChanged.run()));
    waiting.add(pending);
    Runnable timeOut =
        () -> {
          if (waiting.remove(pending)) {
            pending.done.accept(new CallResult.Failed<>("The gateway has not opened this chat."));
          }
        };
    context.loop().schedule(ATTACH_TIMEOUT, timeOut);
    onChanged.run();
  }

  /** Adds a call that the chat's messages wait for, because it may change how they are answered. */
  <T> void addBlocking(Call<T> call, Consumer<CallResult<T>> done) {
    blocking++;
    add(
        call,
        result -> {
          blocking--;
          done.accept(result);
        });
  }

  void start() {
    takeAll().forEach(this::start);
  }

  private <T> void start(Pending<T> pending) {
    context.afterPing(
        () -> pending.call.make(remote.commands(), pending.done),
        () -> pending.done.accept(new CallResult.NeverSent<>()));
  }

  /** Ends the waiting calls. They count as never sent if there is no problem to show. */
  void abandon(String problem) {
    for (Pending<?> pending : takeAll()) {
      context.loop().execute(() -> abandon(pending, problem));
    }
  }

  private static <T> void abandon(Pending<T> pending, String problem) {
    pending.done.accept(
        problem.isEmpty() ? new CallResult.NeverSent<>() : new CallResult.Failed<>(problem));
  }

  private List<Pending<?>> takeAll() {
    List<Pending<?>> all = List.copyOf(waiting);
    waiting.clear();
    return all;
  }
}
