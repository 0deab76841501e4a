package wakeline.health.guard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import wakeline.io.Errors;
import wakeline.io.FileRetry;
import wakeline.io.Json;
import wakeline.io.LockFile;
import wakeline.io.UserFacingException;

/**
 * One guard's files: the state, which is also its memory, and the audit log. Other tools read both,
 * so fields may only be added. One guard at a time holds the folder. Every call blocks.
 */
final class GuardFolder implements AutoCloseable {
  static final int VERSION = 1;

  /** Past this size the log is rotated, which replaces the one that was rotated before. */
  static final int MAX_LOG_BYTES = 4 << 20;

  private static final int TAIL_BYTES = 64 << 10;

  private final Path path;
  private final LockFile lock;

  /**
   * What was read from the folder, or what a cycle has added to it.
   *
   * @param audit oldest first
   * @param error what could not be read or written, or empty
   */
  record Contents(Map<String, TargetState> states, List<AuditEntry> audit, String error) {}

  private record StateJson(int version, double intervalS, Map<String, TargetJson> targets) {}

  private record TargetJson(
      boolean ok,
      int failures,
      List<String> problems,
      String at,
      String finding,
      int strikes,
      boolean escalated,
      int restarts,
      @Nullable String lastRestart,
      boolean gaveUp,
      @JsonInclude(JsonInclude.Include.NON_EMPTY) String runElsewhere) {

    static TargetJson of(TargetState state) {
      return new TargetJson(
          state.ok(),
          state.failures(),
          state.last().problems(),
          state.at().truncatedTo(ChronoUnit.MILLIS).toString(),
          state.last().kind().name().toLowerCase(Locale.ROOT).replace('_', '-'),
          state.strikes(),
          state.escalated(),
          state.restarts().count(),
          state
              .restarts()
              .last()
              .map(it -> it.truncatedTo(ChronoUnit.MILLIS).toString())
              .orElse(null),
          state.restarts().gaveUp(),
          state.externalSupervisor().orElse(""));
    }

    TargetState toState() {
      var kind = CheckResult.Kind.valueOf(finding.toUpperCase(Locale.ROOT).replace('-', '_'));
      Optional<Instant> last =
          Optional.ofNullable(lastRestart).filter(it -> !it.isEmpty()).map(Instant::parse);
      return new TargetState(
          new CheckResult(kind, problems),
          Instant.parse(at),
          Math.max(0, failures),
          Math.max(0, strikes),
          escalated,
          new TargetState.Restarts(Math.max(0, restarts), last, gaveUp),
          Optional.of(runElsewhere).filter(it -> !it.isEmpty()));
    }
  }

  private GuardFolder(Path path, LockFile lock) {
    this.path = path;
    this.lock = lock;
  }

  /** Creates the folder if it is missing, and locks it. */
  static GuardFolder open(Path path) throws IOException {
    Optional<LockFile> lock;
    try {
      lock = LockFile.tryAcquire(path.resolve("lock"));
    } catch (IOException e) {
      throw failure("use", path, e);
    }
    if (lock.isEmpty()) {
      throw new UserFacingException("Another guard is already at work in " + path + ".");
    }
    return new GuardFolder(path, lock.get());
  }

  /**
   * Reads the state and the end of the log. A damaged state file is set aside. One from a newer
   * Wakeline is left untouched.
   */
  Contents load() throws IOException {
    Path file = path.resolve("state.json");
    JsonNode json;
    List<AuditEntry> audit;
    try {
      audit = tail().lines().flatMap(line -> AuditEntry.fromJson(line).stream()).toList();
      if (Files.notExists(file)) {
        return new Contents(Map.of(), audit, "");
      }
      try (InputStream in = Files.newInputStream(file)) {
        json = Json.parse(in.readNBytes(MAX_LOG_BYTES));
      }
    } catch (IOException e) {
      throw failure("read", path, e);
    }
    if (json.path("version").asInt() > VERSION) {
      throw new UserFacingException(file + " was written by a newer Wakeline. Update this one.");
    }
    Optional<Map<String, TargetState>> states = parseStates(json);
    if (states.isPresent()) {
      return new Contents(states.get(), audit, "");
    }
    Path aside = Files.move(file, path.resolve("state.damaged.json"), REPLACE_EXISTING);
    return new Contents(
        Map.of(), audit, "The state file was damaged, so the counts start again. See " + aside);
  }

  private static Optional<Map<String, TargetState>> parseStates(JsonNode json) {
    try {
      StateJson state = Json.read(json, StateJson.class);
      var states = new LinkedHashMap<String, TargetState>();
      state.targets().forEach((name, target) -> states.put(name, target.toState()));
      JsonNode targets = json.path("targets");
      boolean whole = targets.isObject() && targets.size() == states.size();
      return state.version() == VERSION && whole ? Optional.of(states) : Optional.empty();
    } catch (DateTimeException | IllegalArgumentException damaged) {
      return Optional.empty();
    }
  }

  /**
   * {@code AtomicFiles} would make the file private to its owner. It needs the usual mode of a new
   * file, so that a monitoring user can be given access.
   */
  void writeState(Map<String, TargetState> states, Duration interval) throws IOException {
    var targets = new LinkedHashMap<String, TargetJson>();
    states.forEach((name, state) -> targets.put(name, TargetJson.of(state)));
    var state = new StateJson(VERSION, interval.toMillis() / 1000.0, targets);
    try {
      Path draft = path.resolve("state.draft");
      String text = Json.writer().withDefaultPrettyPrinter().writeValueAsString(state) + "\n";
      Files.writeString(draft, text, CREATE, TRUNCATE_EXISTING, WRITE, SYNC);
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
              .map(AuditEntry::toJson)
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
    return new UserFacingException(
        "The guard cannot %s %s: %s.".formatted(verb, path, Errors.reason(cause)), cause);
  }
}
