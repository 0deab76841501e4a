package wakeline.chat.outbox;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import wakeline.chat.model.LostCall;
import wakeline.chat.port.RemoteChat;

/** Keeps one chat's {@link LostCall} on disk until it is harmless, so that it outlasts a quit. */
public final class LostCallTracker {
  private final RemoteChat remote;
  private final Consumer<Optional<LostCall>> save;

  /** The calls that {@link RemoteChat#block} has yet to be given. */
  private final List<LostCall> unblocked = new ArrayList<>();

  private Optional<LostCall> saved;
  private Optional<LostCall> underWay = Optional.empty();

  public LostCallTracker(
      RemoteChat remote, Optional<LostCall> saved, Consumer<Optional<LostCall>> save) {
    this.remote = remote;
    this.save = save;
    this.saved = saved;
    saved.ifPresent(unblocked::add);
  }

  public void add(LostCall call) {
    unblocked.add(call);
    saveIfChanged();
  }

  /**
   * Saves a call before it is made, so that a launch after a crash treats it as lost. An empty
   * value ends that.
   */
  public void setUnderWay(Optional<LostCall> call) {
    underWay = call;
    saveIfChanged();
  }

  public boolean isPending() {
    return current().isPresent();
  }

  public boolean hasUnblocked() {
    return !unblocked.isEmpty();
  }

  /** The blocks take effect with the next attach. */
  public void blockAll() {
    unblocked.forEach(remote::block);
    unblocked.clear();
  }

  public void saveIfChanged() {
    if (!current().equals(saved)) {
      saved = current();
      save.accept(saved);
    }
  }

  private Optional<LostCall> current() {
    return remote.lostCall().or(() -> unblocked.stream().findFirst()).or(() -> underWay);
  }
}
