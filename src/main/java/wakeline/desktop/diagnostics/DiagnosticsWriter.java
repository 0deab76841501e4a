package wakeline.desktop.diagnostics;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import wakeline.io.AtomicFiles;
import wakeline.io.UserFacingException;

/** Writes a zip for a bug report. Every line is redacted, and it holds no chat and no config. */
public final class DiagnosticsWriter {
  private final Path logs;
  private final Redactor redactor;

  public DiagnosticsWriter(Path logs, Path home) {
    this.logs = logs;
    this.redactor = new Redactor(home);
  }

  /**
   * Writes the logs and these reports, by their file names. It blocks.
   *
   * @throws IOException with a sentence for the user
   */
  public void save(Path target, Map<String, List<String>> reports) throws IOException {
    try {
      AtomicFiles.replace(
          target,
          out -> {
            try (var zip = new ZipOutputStream(new BufferedOutputStream(out))) {
              for (Map.Entry<String, List<String>> report : new TreeMap<>(reports).entrySet()) {
                add(zip, report.getKey(), report.getValue().stream().flatMap(String::lines));
              }
              for (Path log : logFiles()) {
                addLog(zip, log);
              }
            }
          });
    } catch (IOException | UncheckedIOException e) {
      throw new UserFacingException(
          "Cannot save " + target + ". Is its folder writable, and is there room on the disk?", e);
    }
  }

  /** Lists only the app's own logs, because another program's log here may hold a chat. */
  private List<Path> logFiles() throws IOException {
    if (!Files.isDirectory(logs)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(logs)) {
      return files
          .filter(file -> file.getFileName().toString().matches("wakeline[.\\d-]*\\.log"))
          .filter(Files::isRegularFile)
          .sorted()
          .toList();
    }
  }

  private void addLog(ZipOutputStream zip, Path log) throws IOException {
    // This reader gets past a character that a crash cut in half, where Files.lines would fail.
    try (var lines = new BufferedReader(new InputStreamReader(Files.newInputStream(log), UTF_8))) {
      add(zip, "logs/" + log.getFileName(), lines.lines());
    } catch (NoSuchFileException rolledAway) {
      // The log was rotated after it was listed.
    }
  }

  private void add(ZipOutputStream zip, String name, Stream<String> lines) throws IOException {
    zip.putNextEntry(new ZipEntry(name));
    for (Iterator<String> each = lines.iterator(); each.hasNext(); ) {
      zip.write((redactor.apply(each.next()) + "\n").getBytes(UTF_8));
    }
  }
}
