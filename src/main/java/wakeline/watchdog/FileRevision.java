package wakeline.watchdog;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import wakeline.watchdog.file.TextFile;

/** config.yaml as it was read from its own machine. A save changes only the bytes of its keys. */
final class FileRevision implements Revision {
  private final TextFile place;
  private final Optional<String> text;
  private final ConfigFile file;
  private final Settings settings;

  FileRevision(TextFile place, Optional<String> text, ConfigFile file, Interpreter interpreter)
      throws IOException {
    this.place = place;
    this.text = text;
    this.file = file;
    settings = interpreter.settings("in place", Optional.empty());
  }

  @Override
  public Settings settings() {
    return settings;
  }

  @Override
  public String identity() {
    return file.text();
  }

  @Override
  public void write(List<Change> changes) throws IOException {
    place.swap(text, Optional.of(file.after(changes).text()));
  }

  @Override
  public void reinstate(Revision later, List<Setting> changed) throws IOException {
    place.swap(Optional.of(later.identity()), text);
  }
}
