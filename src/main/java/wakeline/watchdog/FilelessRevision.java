package wakeline.watchdog;

import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.util.List;

/**
 * The settings of a Hermes that keeps its config in no file. Its server cannot remove a single key,
 * so a reset saves the default.
 */
record FilelessRevision(ConfigStore store, Settings settings, String identity) implements Revision {

  @Override
  public void write(List<Change> changes) throws IOException {
    store.merge(
        changes.stream()
            .collect(toMap(Change::setting, it -> it.wanted().orElse(it.setting().byDefault()))));
  }
}
