package wakeline.watchdog.pending;

import java.util.List;
import java.util.function.Consumer;
import wakeline.store.StoreResult;

/**
 * Keeps one connection's unsaved watchdog edits. No call blocks, and callbacks run on any thread.
 */
public interface SettingsDraftStore {

  /**
   * One field that the user has changed.
   *
   * @param text as it was typed, valid or not
   * @param reset whether a save would remove the key
   */
  record Edit(String key, String text, boolean reset) {}

  void load(Consumer<StoreResult<List<Edit>>> callback);

  /** Replaces all the stored edits. */
  void store(List<Edit> edits, Consumer<StoreResult<List<Edit>>> callback);
}
