package wakeline.watchdog;

import java.io.IOException;
import java.util.List;

/**
 * A gateway's config at one moment, and the way to write on top of it. Writes block, and fail with
 * a sentence for the user. One that returns proves nothing: only reading back does.
 */
public interface ConfigSnapshot {

  Settings settings();

  /** The config's text, or a hash of it. It may hold secrets. */
  String identity();

  /** Writes these changes and nothing else. */
  void write(List<SettingChange> changes) throws IOException;

  /** Puts this revision back over a later one, which differs from it only in these settings. */
  default void restore(ConfigSnapshot later, List<Setting> changed) throws IOException {
    later.write(
        changed.stream()
            .map(settings()::of)
            .map(
                was -> {
                  SettingState now = later.settings().of(was.setting());
                  return was.isWritten()
                      ? SettingChange.set(now, was.effective())
                      : SettingChange.reset(now);
                })
            .toList());
  }
}
