package wakeline.watchdog;

import java.io.IOException;
import java.util.List;

/**
 * A gateway's config at one moment, on top of which changes can be written. Writes block. A write
 * that returns proves nothing, so the caller must read the config back.
 */
public interface ConfigSnapshot {

  Settings settings();

  /** Returns the config's text, or a hash of it. It may hold secrets. */
  String identity();

  /** Writes these changes and nothing else. */
  void write(List<SettingChange> changes) throws IOException;

  /** Puts this snapshot back over a later one, which differs from it only in these settings. */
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
