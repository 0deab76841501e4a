package wakeline.inbox;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import wakeline.store.StoreResult;

/** An inbox's store that outlives the simulated process, and saves at once. */
public final class MemoryInboxStore implements InboxStore {
  private final Map<String, Stored> saved = new LinkedHashMap<>();

  @Override
  public void load(Consumer<StoreResult<List<Stored>>> done) {
    done.accept(new StoreResult.Ok<>(List.copyOf(saved.values())));
  }

  @Override
  public void save(Stored stored) {
    InboxItem it = stored.item();
    saved.put(
        it.key(),
        new Stored(
            new InboxItem(
                it.key(),
                it.kind(),
                it.at(),
                it.summary(),
                it.chat(),
                it.deadline(),
                Optional.empty()),
            stored.dismissed()));
  }

  @Override
  public void remove(String key) {
    saved.remove(key);
  }
}
