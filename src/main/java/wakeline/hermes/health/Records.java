package wakeline.hermes.health;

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
import wakeline.hermes.Json;
import wakeline.hermes.home.RestartNote;

/**
 * A home's files, understood.
 *
 * @param claims each record's word on which process wrote it, the most trusted first
 * @param found the files that exist
 * @param unreadable a sentence for each that exists and gives nothing
 */
record Records(
    Optional<State> state,
    Optional<Heartbeat> heartbeat,
    Optional<Ledger> ledger,
    List<Claim> claims,
    Optional<Instant> ticked,
    Optional<Instant> tickSucceeded,
    List<Run> runs,
    List<Kill> dumps,
    StopRequests stops,
    Set<HomeFile> found,
    Map<HomeFile, String> unreadable) {

  /** Above this a start time counts centiseconds since the epoch, as outside Linux. */
  private static final long MOST_TICKS = 100_000_000_000L;

  /**
   * A record's word on its writer.
   *
   * @param at a moment when that process was alive
   */
  record Claim(long pid, OptionalLong ticks, Optional<Instant> at) {}

  static Records of(Map<HomeFile, Read> files) {
    var reader = new Reader(files, new EnumMap<>(HomeFile.class));
    Optional<State> state = reader.json(HomeFile.STATE, State::inFile);
    Optional<Heartbeat> beat = reader.json(HomeFile.HEARTBEAT, Heartbeat::inFile);
    Optional<Ledger> ledger = reader.json(HomeFile.LEDGER, Ledger::inFile);
    List<Claim> claims = new ArrayList<>();
    // The pid file is created before it is written, so an empty one is no fault.
    if (!(files.get(HomeFile.PID) instanceof Read.Text(String text) && text.isBlank())) {
      reader.json(HomeFile.PID, Records::claim).ifPresent(claims::add);
    }
    state.flatMap(_ -> claim(Json.parse(reader.text(HomeFile.STATE)))).ifPresent(claims::add);
    beat.map(
            it ->
                new Claim(
                    it.pid(), OptionalLong.empty(), it.startedAt().or(() -> Optional.of(it.at()))))
        .ifPresent(claims::add);
    ledger
        .map(it -> new Claim(it.pid(), OptionalLong.empty(), it.startedAt()))
        .ifPresent(claims::add);
    return new Records(
        state,
        beat,
        ledger,
        List.copyOf(claims),
        reader.parse(HomeFile.TICKER, Records::marker),
        reader.parse(HomeFile.TICKER_SUCCESS, Records::marker),
        Run.allIn(reader.text(HomeFile.EXITS)),
        HomeFile.DUMP_LOGS.stream()
            .flatMap(log -> Kill.allIn(log.path(), reader.text(log)).stream())
            .toList(),
        StopRequests.parse(
            reader.text(HomeFile.PLANNED_STOP),
            reader.text(HomeFile.STATE),
            files.getOrDefault(HomeFile.RESTARTS, new Read.Missing()).text(),
            RestartNote.parse(reader.text(HomeFile.RESTART_NOTE))),
        files.keySet().stream()
            .filter(file -> !(files.get(file) instanceof Read.Missing))
            .collect(Collectors.toSet()),
        reader.unreadable());
  }

  /** What the status repeats of the files, for a server that does not let them be read. */
  static Records of(JsonNode status) {
    return new Records(
        State.inStatus(status),
        Heartbeat.inStatus(status),
        Ledger.inStatus(status),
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
  boolean isBlank() {
    return state.isEmpty() && heartbeat.isEmpty() && claims.isEmpty() && runs.isEmpty();
  }

  /** Why a log of earlier ends may not be read. One that is only too long for REST is no fault. */
  Optional<String> closedLog() {
    return Arrays.stream(HomeFile.values())
        .filter(file -> file.isLog() && unreadable.containsKey(file))
        .filter(file -> !Read.Failed.TOO_LONG.sentence(file.path()).equals(unreadable.get(file)))
        .findFirst()
        .map(unreadable::get);
  }

  /** The pids that a live gateway could have. */
  List<Long> pids() {
    return Stream.concat(claims.stream().map(Claim::pid), newcomer().map(Run::pid).stream())
        .filter(pid -> pid > 0)
        .distinct()
        .toList();
  }

  /** The last moment at which a gateway wrote a record, the exit log aside. */
  Optional<Instant> lastWritten() {
    return Stream.of(
            state.flatMap(State::at), heartbeat.map(Heartbeat::at), ledger.flatMap(Ledger::at))
        .flatMap(Optional::stream)
        .max(Comparator.naturalOrder());
  }

  /** A start that has got no further than the exit log, and has not ended there. */
  Optional<Run> newcomer() {
    return lateRun().filter(run -> run.exit().isEmpty());
  }

  /** The last start, if it came after every other record. */
  Optional<Run> lateRun() {
    return runs.reversed().stream()
        .findFirst()
        .filter(run -> lastWritten().map(run.startedAt()::isAfter).orElse(true));
  }

  Optional<Run> runOf(long pid) {
    return runs.reversed().stream().filter(run -> run.pid() == pid).findFirst();
  }

  /** An old Hermes writes the bare number. */
  private static Optional<Claim> claim(JsonNode json) {
    long pid = json.isInt() ? json.asInt() : Fields.pid(json, "pid");
    OptionalLong start = Fields.count(json, "start_time");
    Optional<Instant> born =
        start.orElse(0) > MOST_TICKS ? Fields.epoch(start.orElse(0) / 100.0) : Optional.empty();
    return Optional.of(
            new Claim(
                pid,
                born.isPresent() ? OptionalLong.empty() : start,
                born.or(() -> Fields.time(json, "updated_at"))))
        .filter(_ -> pid > 0);
  }

  /** Seconds since the epoch, and from 0.22 a pid after them. */
  private static Optional<Instant> marker(String text) {
    return Fields.epoch(Json.parse(text.strip().split("\\s", 2)[0]).asDouble());
  }

  /** Notes why each file that it is asked for gives nothing. */
  private record Reader(Map<HomeFile, Read> files, Map<HomeFile, String> unreadable) {

    String text(HomeFile file) {
      Read read = files.getOrDefault(file, new Read.Missing());
      if (read instanceof Read.Failed failed) {
        unreadable.put(file, failed.sentence(file.path()));
      }
      return read.text().startsWith("\uFEFF") ? read.text().substring(1) : read.text();
    }

    <T> Optional<T> json(HomeFile file, Function<JsonNode, Optional<T>> parser) {
      return parse(file, text -> parser.apply(Json.parse(text)));
    }

    <T> Optional<T> parse(HomeFile file, Function<String, Optional<T>> parser) {
      String text = text(file);
      Optional<T> value = parser.apply(text);
      if (value.isEmpty() && files.get(file) instanceof Read.Text) {
        String fault = text.isBlank() ? " is empty." : " does not hold what Hermes writes there.";
        unreadable.put(file, file.path() + fault);
      }
      return value;
    }
  }
}
