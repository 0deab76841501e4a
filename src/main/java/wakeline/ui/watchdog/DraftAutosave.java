package wakeline.ui.watchdog;

import java.util.List;
import java.util.function.Consumer;
import wakeline.store.StoreResult;
import wakeline.ui.kit.FxBridge;
import wakeline.watchdog.pending.SettingsDraftStore;
import wakeline.watchdog.pending.SettingsDraftStore.Edit;

/** Stores unsaved edits as they are typed, and restores them at the next launch. */
final class DraftAutosave {
  private final List<SettingViewModel> drafts;
  private final SettingsDraftStore store;
  private final FxBridge bridge;
  private final Consumer<String> onFailure;

  private List<Edit> stored = List.of();

  /** Storing any earlier would overwrite the edits that are still being loaded. */
  private boolean restored;

  DraftAutosave(
      List<SettingViewModel> drafts,
      SettingsDraftStore store,
      FxBridge bridge,
      Consumer<String> onFailure) {
    this.drafts = drafts;
    this.store = store;
    this.bridge = bridge;
    this.onFailure = onFailure;
  }

  void restore() {
    store.load(bridge.onFxThread(this::onLoaded));
  }

  /** Writes only if the edits differ from the stored ones. */
  void store() {
    List<Edit> edits = drafts.stream().flatMap(draft -> draft.unsaved().stream()).toList();
    if (restored && !edits.equals(stored)) {
      stored = edits;
      store.store(edits, this::onStored);
    }
  }

  private void onStored(StoreResult<List<Edit>> result) {
    if (result instanceof StoreResult.Failed(String reason)) {
      bridge.execute(
          () -> onFailure.accept("Your unsaved changes will be lost if you quit. " + reason));
    }
  }

  private void onLoaded(StoreResult<List<Edit>> loaded) {
    switch (loaded) {
      case StoreResult.Ok<List<Edit>>(List<Edit> edits) -> {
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
