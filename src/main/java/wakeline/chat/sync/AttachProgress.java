package wakeline.chat.sync;

import java.time.Duration;
import java.util.Optional;
import wakeline.chat.port.ChatGateway;
import wakeline.chat.view.Wait;
import wakeline.loop.Cancellable;
import wakeline.loop.Loop;

/** Measures an attach, which takes long if the gateway sends the whole history with it. */
final class AttachProgress {
  private static final Duration POLL_INTERVAL = Duration.ofMillis(500);

  private final Loop loop;
  private final ChatGateway gateway;
  private final Runnable onChanged;
  private Optional<Wait> progress = Optional.empty();
  private Cancellable poll = Cancellable.NONE;

  AttachProgress(Loop loop, ChatGateway gateway, Runnable onChanged) {
    this.loop = loop;
    this.gateway = gateway;
    this.onChanged = onChanged;
  }

  Optional<Wait> progress() {
    return progress;
  }

  void begin() {
    measured(0);
  }

  void end() {
    poll.cancel();
    progress = Optional.empty();
  }

  private void measured(long bytes) {
    progress = Optional.of(new Wait(Wait.Reason.ATTACH, bytes, 0));
    poll =
        loop.schedule(
            POLL_INTERVAL,
            () -> {
              measured(Math.max(bytes, gateway.incomingBytes()));
              onChanged.run();
            });
  }
}
