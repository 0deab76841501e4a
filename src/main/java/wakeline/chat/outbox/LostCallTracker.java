package wakeline.chat.outbox;

import java.util.Optional;
import java.util.function.Consumer;
import wakeline.chat.model.LostCall;
import wakeline.chat.port.RemoteChat;

/** Keeps one chat's {@link LostCall} on disk until it is harmless, so that a quit forgets none. */
public final class LostCallTracker {
  private final RemoteChat remote;
  private final Outbox outbox;
  private final Consumer<Optional<LostCall>> save;
  private Optional<LostCall> saved;

  /** The call that an earlier launch left, until the gateway's chat has been told of it. */
  private Optional<LostCall> inherited;

  public LostCallTracker(
      RemoteChat remote,
      Outbox outbox,
      Optional<LostCall> saved,
      Consumer<Optional<LostCall>> save) {
    this.remote = remote;
    this.outbox = outbox;
    this.save = save;
    this.saved = saved;
    this.inherited = saved;
  }

  public boolean isPending() {
    return current().isPresent();
  }

  public void saveIfChanged() {
    if (!current().equals(saved)) {
      saved = current();
      save.accept(saved);
    }
  }

  /** Has the calls blocked that only this side knows of, and returns whether there were any. */
  public boolean blockNew() {
    Optional<LostCall> earlier = inherited;
    Optional<LostCall> prompt = outbox.abandonedPrompt();
    inherited = Optional.empty();
    outbox.forgetAbandonedPrompt();
    earlier.ifPresent(remote::block);
    prompt.ifPresent(remote::block);
    return earlier.isPresent() || prompt.isPresent();
  }

  private Optional<LostCall> current() {
    return remote.lostCall().or(() -> inherited).or(outbox::abandonedPrompt);
  }
}
