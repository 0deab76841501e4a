package wakeline.health.guard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import wakeline.io.Errors;
import wakeline.io.FileRetry;
import wakeline.io.UserFacingException;

/**
 * One guard's files: the state, which is both its memory and what other tools read, and the audit
 * log. One guard at a time has the folder. Calls block, and fail with a sentence for the user.
 */
final class GuardFolder implements AutoCloseable {
  /** Past this the log is set aside, in place of the one that was set aside before. */
  static final int MAX_LOG_BYTES = 4 << 20;

  private static final int TAIL_BYTES = 64 << 10;

  private final Path path;
  private final FileChannel lock;

  /**
   * What an earlier run left.
   *
   * @param audit its end, oldest first
   * @param error what was lost, or empty
   */
  record Saved(Map<String, TargetState> states, List<AuditEntry> audit, String error) {}

  private GuardFolder(Path path, FileChannel lock) {
    this.path = path;
    this.lock = lock;
  }

  /** Creates the folder if need be, and takes it. The system frees it however the process ends. */
  static GuardFolder open(Path path) throws IOException {
    FileChannel lock;
    try {
      lock = FileChannel.open(Files.createDirectories(path).resolve("lock"), CREATE, WRITE);
    } catch (IOException e) {
      throw failure("use", path, e);
    }
    try {
      if (lock.tryLock() != null) {
        return new GuardFolder(path, lock);
      }
    } catch (OverlappingFileLockException heldByThisProcess) {
      // The same answer as for any other holder.
    }
    lock.close();
    throw new UserFacingException("Another guard is already at work in " + path + ".");
  }

  Saved load() throws IOException {
    Path file = path.resolve("state.json");
    byte[] state;
    List<AuditEntry> audit;
    try {
      audit = tail().lines().flatMap(line -> GuardFormat.entry(line).stream()).toList();
      if (Files.notExists(file)) {
        return new Saved(Map.of(), audit, "");
      }
      try (InputStream in = Files.newInputStream(file)) {
        state = in.readNBytes(MAX_LOG_BYTES);
      }
    } catch (IOException e) {
      throw failure("read", path, e);
    }
    try {
      return new Saved(GuardFormat.states(state), audit, "");
    } catch (GuardFormat.TooNewException e) {
      throw new UserFacingException(file + " was written by a newer Wakeline. Update this one.", e);
    } catch (IOException damaged) {
      Path aside = Files.move(file, path.resolve("state.damaged.json"), REPLACE_EXISTING);
      return new Saved(
          Map.of(), audit, "The state file was damaged, so the counts start again. See " + aside);
    }
  }

  /** The file gets the usual mode of a new one, so that a monitoring user can be let in. */
  void writeState(Map<String, TargetState> states, Duration interval) throws IOException {
    try {
      Path draft = path.resolve("state.draft");
      String state = GuardFormat.state(states, interval);
      Files.writeString(draft, state, CREATE, TRUNCATE_EXISTING, WRITE, SYNC);
      FileRetry.replace(draft, path.resolve("state.json"));
    } catch (IOException e) {
      throw failure("write its state to", path, e);
    }
  }

  void appendAudit(List<AuditEntry> entries) throws IOException {
    if (entries.isEmpty()) {
      return;
    }
    try {
      if (Files.exists(log()) && Files.size(log()) > MAX_LOG_BYTES) {
        FileRetry.replace(log(), path.resolve("audit.1.jsonl"));
      }
      String tail = tail();
      String afterCutLine = tail.isEmpty() || tail.endsWith("\n") ? "" : "\n";
      String lines =
          entries.stream()
              .map(GuardFormat::line)
              .collect(Collectors.joining("\n", afterCutLine, "\n"));
      try (OutputStream out = FileRetry.run(() -> Files.newOutputStream(log(), CREATE, APPEND))) {
        out.write(lines.getBytes(UTF_8));
      }
    } catch (IOException e) {
      throw failure("write its audit log to", path, e);
    }
  }

  @Override
  public void close() {
    try {
      lock.close();
    } catch (IOException freedAtExit) {
      // Nothing was written through it.
    }
  }

  private Path log() {
    return path.resolve("audit.jsonl");
  }

  private String tail() throws IOException {
    if (Files.notExists(log())) {
      return "";
    }
    try (InputStream in = Files.newInputStream(log())) {
      in.skipNBytes(Math.max(0, Files.size(log()) - TAIL_BYTES));
      return new String(in.readNBytes(TAIL_BYTES), UTF_8);
    }
  }

  private static IOException failure(String verb, Path path, IOException cause) {
    String reason =
        switch (cause) {
          case AccessDeniedException _ -> "permission was denied";
          case FileAlreadyExistsException _ -> "a file is in the way";
          default -> Errors.message(cause);
        };
    return new UserFacingException(
        "The guard cannot %s %s: %s.".formatted(verb, path, reason), cause);
  }
}
