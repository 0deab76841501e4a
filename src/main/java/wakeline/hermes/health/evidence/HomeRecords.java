package wakeline.hermes.health.evidence;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import wakeline.hermes.home.RestartNote;
import wakeline.io.Json;

/**
 * A home's files, parsed.
 *
 * @param writers the process that each record names as its writer, the most trusted first
 * @param found the files that exist
 * @param unreadable a message for each file that exists and cannot be used
 */
public record HomeRecords(
    Optional<StateRecord> state,
    Optional<Heartbeat> heartbeat,
    Optional<LifecycleRecord> lifecycle,
    List<Writer> writers,
    Optional<Instant> ticked,
    Optional<Instant> tickSucceeded,
    List<GatewayRun> runs,
    List<WatchdogKill> dumps,
    StopRequests stops,
    Set<HomeFile> found,
    Map<HomeFile, String> unreadable) {

  /** A larger start time counts centiseconds since the epoch, as it does outside Linux. */
  private static final long MAX_TICKS = 100_000_000_000L;

  /**
   * The process that wrote a record.
   *
   * @param at a moment when that process was alive
   */
  record Writer(long pid, OptionalLong ticks, Optional<Instant> at) {
    Writer(long pid, Optional<Instant> at) {
      this(pid, OptionalLong.empty(), at);
    }
  }

  /** Reads every file, given a function from its path below the home to its content. */
  static HomeRecords read(Function<String, FileContent> content) {
    return of(
        Arrays.stream(HomeFile.values())
            .collect(Collectors.toMap(it -> it, it -> content.apply(it.path()))));
  }

  public static HomeRecords of(Map<HomeFile, FileContent> files) {
    var reader = new Reader(files, new EnumMap<>(HomeFile.class));
    Optional<StateRecord> state = reader.json(HomeFile.STATE, StateRecord::inFile);
    Optional<Heartbeat> heartbeat = reader.json(HomeFile.HEARTBEAT, Heartbeat::inFile);
    Optional<LifecycleRecord> lifecycle = reader.json(HomeFile.LEDGER, LifecycleRecord::inFile);
    JsonNode stateJson = reader.read(HomeFile.STATE).json();

    List<Writer> writers = new ArrayList<>();
    // The pid file is created before it is written, so an empty one is no fault.
    if (!reader.read(HomeFile.PID).text().isBlank()) {
      reader.json(HomeFile.PID, HomeRecords::writer).ifPresent(writers::add);
    }
    state.flatMap(_ -> writer(stateJson)).ifPresent(writers::add);
    heartbeat.ifPresent(
        it -> writers.add(new Writer(it.pid(), Optional.of(it.startedAt().orElse(it.at())))));
    lifecycle.ifPresent(it -> writers.add(new Writer(it.pid(), it.startedAt())));

    return new HomeRecords(
        state,
        heartbeat,
        lifecycle,
        List.copyOf(writers),
        reader.parse(HomeFile.TICKER, HomeRecords::marker),
        reader.parse(HomeFile.TICKER_SUCCESS, HomeRecords::marker),
        GatewayRun.parseAll(reader.read(HomeFile.EXITS).text()),
        HomeFile.DUMP_LOGS.stream()
            .flatMap(log -> WatchdogKill.parseAll(log.path(), reader.read(log).text()).stream())
            .toList(),
        StopRequests.parse(
            reader.read(HomeFile.PLANNED_STOP).json(),
            stateJson,
            files.getOrDefault(HomeFile.RESTARTS, new FileContent.Missing()).text(),
            Json.read(reader.read(HomeFile.RESTART_NOTE).json(), RestartNote.class)),
        files.keySet().stream()
            .filter(file -> !(files.get(file) instanceof FileContent.Missing))
            .collect(Collectors.toSet()),
        reader.unreadable());
  }

  /** Reads what the status repeats of the files, for a server that does not offer them. */
  static HomeRecords of(JsonNode status) {
    return new HomeRecords(
        StateRecord.inStatus(status),
        Heartbeat.inStatus(status),
        LifecycleRecord.inStatus(status),
        List.of(),
        Optional.empty(),
        Optional.empty(),
        List.of(),
        List.of(),
        StopRequests.NONE,
        Set.of(),
        Map.of());
  }

  public boolean isBlank() {
    return state.isEmpty() && heartbeat.isEmpty() && writers.isEmpty() && runs.isEmpty();
  }

  /**
   * Returns why a log of earlier exits is unreadable. One that is too long for REST does not count.
   */
  public Optional<String> unreadableLog() {
    return Arrays.stream(HomeFile.values())
        .filter(file -> file.isLog() && unreadable.containsKey(file))
        .filter(
            file -> !FileContent.Failed.TOO_LONG.message(file.path()).equals(unreadable.get(file)))
        .findFirst()
        .map(unreadable::get);
  }

  /** Returns the pids that a live gateway could have. */
  List<Long> pids() {
    return Stream.concat(
            writers.stream().map(Writer::pid), startingRun().map(GatewayRun::pid).stream())
        .filter(pid -> pid > 0)
        .distinct()
        .toList();
  }

  /** Returns the last moment at which a gateway wrote a record, the exit log aside. */
  public Optional<Instant> lastWritten() {
    return Stream.of(
            state.flatMap(StateRecord::at),
            heartbeat.map(Heartbeat::at),
            lifecycle.flatMap(LifecycleRecord::at))
        .flatMap(Optional::stream)
        .max(Comparator.naturalOrder());
  }

  /** Returns a start that is only in the exit log so far, and has not ended. */
  Optional<GatewayRun> startingRun() {
    return lateRun().filter(run -> run.exit().isEmpty());
  }

  /** Returns the last start, if it came after every other record. */
  public Optional<GatewayRun> lateRun() {
    return runs.reversed().stream()
        .findFirst()
        .filter(run -> lastWritten().map(run.startedAt()::isAfter).orElse(true));
  }

  public Optional<GatewayRun> runOf(long pid) {
    return runs.reversed().stream().filter(run -> run.pid() == pid).findFirst();
  }

  /** An old Hermes writes the bare number. */
  private static Optional<Writer> writer(JsonNode json) {
    long pid = json.isInt() ? json.asInt() : RecordFields.pid(json, "pid");
    if (pid <= 0) {
      return Optional.empty();
    }
    OptionalLong start = RecordFields.count(json, "start_time");
    Optional<Instant> startedAt = RecordFields.epoch(start.orElse(0) / 100.0);
    return Optional.of(
        start.orElse(0) > MAX_TICKS && startedAt.isPresent()
            ? new Writer(pid, startedAt)
            : new Writer(pid, start, RecordFields.time(json, "updated_at")));
  }

  /** The file holds seconds since the epoch, and from 0.22 a pid after them. */
  private static Optional<Instant> marker(FileContent file) {
    String seconds = file.text().strip().split("\\s", 2)[0];
    return RecordFields.epoch(new FileContent.Text(seconds).json().asDouble());
  }

  /** Records the error of each file that it is asked for and cannot use. */
  private record Reader(Map<HomeFile, FileContent> files, Map<HomeFile, String> unreadable) {
    FileContent read(HomeFile file) {
      FileContent content = files.getOrDefault(file, new FileContent.Missing());
      if (content instanceof FileContent.Failed failed) {
        unreadable.put(file, failed.message(file.path()));
      }
      return content;
    }

    <T> Optional<T> json(HomeFile file, Function<JsonNode, Optional<T>> parser) {
      return parse(file, content -> parser.apply(content.json()));
    }

    <T> Optional<T> parse(HomeFile file, Function<FileContent, Optional<T>> parser) {
      FileContent content = read(file);
      Optional<T> value = parser.apply(content);
      if (value.isEmpty() && content instanceof FileContent.Text(String text)) {
        String fault = text.isBlank() ? " is empty." : " does not hold what Hermes writes there.";
        unreadable.put(file, file.path() + fault);
      }
      return value;
    }
  }
}
