package wakeline.ui.watchdog;

import java.util.List;
import java.util.function.Consumer;
import wakeline.store.StoreResult;
import wakeline.watchdog.pending.SettingsDraftStore;

/** Answers at once, and fails to write while its disk is full. */
final class MemoryDraftStore implements SettingsDraftStore {
  List<Edit> edits = List.of();
  boolean full;

  @Override
  public void load(Consumer<StoreResult<List<Edit>>> done) {
    done.accept(new StoreResult.Ok<>(edits));
  }

  @Override
  public void store(List<Edit> next, Consumer<StoreResult<List<Edit>>> done) {
    edits = full ? edits : next;
    done.accept(full ? new StoreResult.Failed<>("The disk is full.") : new StoreResult.Ok<>(next));
  }
}
