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
import wakeline.hermes.wire.HermesJson;

/**
 * A home's files, understood.
 *
 * @param writers each record's word on which process wrote it, the most trusted first
 * @param found the files that exist
 * @param unreadable a sentence for each that exists and gives nothing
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

  /** Above this a start time counts centiseconds since the epoch, as outside Linux. */
  private static final long MAX_TICKS = 100_000_000_000L;

  /**
   * A record's word on its writer.
   *
   * @param at a moment when that process was alive
   */
  record Writer(long pid, OptionalLong ticks, Optional<Instant> at) {}

  public static HomeRecords of(Map<HomeFile, FileContent> files) {
    var reader = new Reader(files, new EnumMap<>(HomeFile.class));
    Optional<StateRecord> state = reader.json(HomeFile.STATE, StateRecord::inFile);
    Optional<Heartbeat> heartbeat = reader.json(HomeFile.HEARTBEAT, Heartbeat::inFile);
    Optional<LifecycleRecord> lifecycle = reader.json(HomeFile.LEDGER, LifecycleRecord::inFile);
    List<Writer> writers = new ArrayList<>();
    // The pid file is created before it is written, so an empty one is no fault.
    if (!(files.get(HomeFile.PID) instanceof FileContent.Text(String text) && text.isBlank())) {
      reader.json(HomeFile.PID, HomeRecords::writer).ifPresent(writers::add);
    }
    state
        .flatMap(_ -> writer(HermesJson.parse(reader.text(HomeFile.STATE))))
        .ifPresent(writers::add);
    heartbeat
        .map(
            it ->
                new Writer(
                    it.pid(), OptionalLong.empty(), it.startedAt().or(() -> Optional.of(it.at()))))
        .ifPresent(writers::add);
    lifecycle
        .map(it -> new Writer(it.pid(), OptionalLong.empty(), it.startedAt()))
        .ifPresent(writers::add);
    return new HomeRecords(
        state,
        heartbeat,
        lifecycle,
        List.copyOf(writers),
        reader.parse(HomeFile.TICKER, HomeRecords::marker),
        reader.parse(HomeFile.TICKER_SUCCESS, HomeRecords::marker),
        GatewayRun.parseAll(reader.text(HomeFile.EXITS)),
        HomeFile.DUMP_LOGS.stream()
            .flatMap(log -> WatchdogKill.parseAll(log.path(), reader.text(log)).stream())
            .toList(),
        StopRequests.parse(
            reader.text(HomeFile.PLANNED_STOP),
            reader.text(HomeFile.STATE),
            files.getOrDefault(HomeFile.RESTARTS, new FileContent.Missing()).text(),
            RestartNote.parse(reader.text(HomeFile.RESTART_NOTE))),
        files.keySet().stream()
            .filter(file -> !(files.get(file) instanceof FileContent.Missing))
            .collect(Collectors.toSet()),
        reader.unreadable());
  }

  /** What the status repeats of the files, for a server that does not let them be read. */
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

  /** Whether no gateway has left a record. */
  public boolean isBlank() {
    return state.isEmpty() && heartbeat.isEmpty() && writers.isEmpty() && runs.isEmpty();
  }

  /** Why a log of earlier ends may not be read. One that is only too long for REST is no fault. */
  public Optional<String> unreadableLog() {
    return Arrays.stream(HomeFile.values())
        .filter(file -> file.isLog() && unreadable.containsKey(file))
        .filter(
            file -> !FileContent.Failed.TOO_LONG.message(file.path()).equals(unreadable.get(file)))
        .findFirst()
        .map(unreadable::get);
  }

  /** The pids that a live gateway could have. */
  List<Long> pids() {
    return Stream.concat(
            writers.stream().map(Writer::pid), startingRun().map(GatewayRun::pid).stream())
        .filter(pid -> pid > 0)
        .distinct()
        .toList();
  }

  /** The last moment at which a gateway wrote a record, the exit log aside. */
  public Optional<Instant> lastWritten() {
    return Stream.of(
            state.flatMap(StateRecord::at),
            heartbeat.map(Heartbeat::at),
            lifecycle.flatMap(LifecycleRecord::at))
        .flatMap(Optional::stream)
        .max(Comparator.naturalOrder());
  }

  /** A start that has got no further than the exit log, and has not ended there. */
  Optional<GatewayRun> startingRun() {
    return lateRun().filter(run -> run.exit().isEmpty());
  }

  /** The last start, if it came after every other record. */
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
    OptionalLong start = RecordFields.count(json, "start_time");
    Optional<Instant> born =
        start.orElse(0) > MAX_TICKS
            ? RecordFields.epoch(start.orElse(0) / 100.0)
            : Optional.empty();
    return Optional.of(
            new Writer(
                pid,
                born.isPresent() ? OptionalLong.empty() : start,
                born.or(() -> RecordFields.time(json, "updated_at"))))
        .filter(_ -> pid > 0);
  }

  /** Seconds since the epoch, and from 0.22 a pid after them. */
  private static Optional<Instant> marker(String text) {
    return RecordFields.epoch(HermesJson.parse(text.strip().split("\\s", 2)[0]).asDouble());
  }

  /** Notes why each file that it is asked for gives nothing. */
  private record Reader(Map<HomeFile, FileContent> files, Map<HomeFile, String> unreadable) {

    String text(HomeFile file) {
      FileContent read = files.getOrDefault(file, new FileContent.Missing());
      if (read instanceof FileContent.Failed failed) {
        unreadable.put(file, failed.message(file.path()));
      }
      return read.text().startsWith("\uFEFF") ? read.text().substring(1) : read.text();
    }

    <T> Optional<T> json(HomeFile file, Function<JsonNode, Optional<T>> parser) {
      return parse(file, text -> parser.apply(HermesJson.parse(text)));
    }

    <T> Optional<T> parse(HomeFile file, Function<String, Optional<T>> parser) {
      String text = text(file);
      Optional<T> value = parser.apply(text);
      if (value.isEmpty() && files.get(file) instanceof FileContent.Text) {
        String fault = text.isBlank() ? " is empty." : " does not hold what Hermes writes there.";
        unreadable.put(file, file.path() + fault);
      }
      return value;
    }
  }
}
