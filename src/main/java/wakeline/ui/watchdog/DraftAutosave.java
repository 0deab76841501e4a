package wakeline.ui.watchdog;

import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import wakeline.store.StoreResult;
import wakeline.watchdog.pending.SettingsDraftStore;
import wakeline.watchdog.pending.SettingsDraftStore.Edit;

/**
 * Keeps the pane's unsaved edits on disk as they are typed, and brings them back at its next start.
 */
final class DraftAutosave {
  private final List<SettingDraft> drafts;
  private final SettingsDraftStore store;
  private final Executor fxThread;
  private final Consumer<String> onFailure;

  private List<Edit> stored = List.of();

  /** Storing any earlier would overwrite the edits that are still being loaded. */
  private boolean restored;

  DraftAutosave(
      List<SettingDraft> drafts,
      SettingsDraftStore store,
      Executor fxThread,
      Consumer<String> onFailure) {
    this.drafts = drafts;
    this.store = store;
    this.fxThread = fxThread;
    this.onFailure = onFailure;
  }

  void restore() {
    store.load(commit -> fxThread.execute(() -> restore(commit)));
  }

  /** Writes only if the edits differ from the stored ones. */
  void store() {
    List<Edit> edits = drafts.stream().flatMap(draft -> draft.unsaved().stream()).toList();
    if (restored && !edits.equals(stored)) {
      stored = edits;
      store.store(
          edits,
          commit -> {
            if (commit instanceof StoreResult.Failed<List<Edit>>(String reason)) {
              fxThread.execute(
                  () ->
                      onFailure.accept("Your unsaved changes will be lost if you quit. " + reason));
            }
          });
    }
  }

  private void restore(StoreResult<List<Edit>> loaded) {
    switch (loaded) {
      case StoreResult.Done<List<Edit>>(List<Edit> edits) -> {
        stored = edits;
        for (Edit edit : edits) {
          drafts.stream()
              .filter(it -> it.setting().key().equals(edit.key()) && it.unsaved().isEmpty())
              .forEach(it -> it.restore(edit));
        }
      }
      case StoreResult.Failed<List<Edit>>(String reason) ->
          onFailure.accept("Wakeline could not load your earlier unsaved changes. " + reason);
    }
    restored = true;
    store();
  }
}
