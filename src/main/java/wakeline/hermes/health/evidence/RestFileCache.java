package wakeline.hermes.health.evidence;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import wakeline.io.Json;
import wakeline.net.ConnectFailureException;

/**
 * Holds the files of one check by REST, and decides which of them the next check need not request.
 * A file is kept only while other files, which are read every time, show that it has not changed.
 *
 * @param key identifies one start of a running gateway, or one quiet spell of a stopped one; empty
 *     if no file may be kept
 */
record RestFileCache(List<Object> key, Map<HomeFile, FileContent> files) {
  static final RestFileCache EMPTY = new RestFileCache(List.of(), Map.of());

  /** The logs of an exit may still be written for this long after a gateway's last record. */
  private static final Duration SETTLING_TIME = Duration.ofMinutes(5);

  interface Source {
    FileContent read(HomeFile file) throws ConnectFailureException;
  }

  RestFileCache refresh(ServerStatus status, String folder, Source source)
      throws ConnectFailureException {
    Map<HomeFile, FileContent> fresh = new EnumMap<>(HomeFile.class);
    for (HomeFile file : List.of(HomeFile.STATE, HomeFile.HEARTBEAT, HomeFile.TICKER)) {
      fresh.put(file, source.read(file));
    }
    boolean running = status.saysRunning();
    if (!running) {
      // A start that fails early shows in this log alone.
      fresh.put(HomeFile.EXITS, source.read(HomeFile.EXITS));
    }
    HomeRecords records = HomeRecords.of(fresh);
    List<Object> newKey =
        running ? bootKey(status, folder, fresh) : stopKey(status.now(), folder, fresh, records);
    boolean sameKey = !newKey.isEmpty() && newKey.equals(key);
    boolean frozen = running && !hasRecentHeartbeat(records, status.now());
    for (HomeFile file : HomeFile.values()) {
      if (file != HomeFile.PID && !fresh.containsKey(file)) {
        FileContent kept = sameKey ? files.get(file) : null;
        fresh.put(
            file, kept != null && canKeep(file, kept, fresh, frozen) ? kept : source.read(file));
      }
    }
    return new RestFileCache(newKey, fresh);
  }

  private boolean canKeep(
      HomeFile file, FileContent kept, Map<HomeFile, FileContent> fresh, boolean frozen) {
    if (kept.equals(FileContent.Failed.DENIED)) {
      return false;
    }
    return switch (file) {
      case TICKER_SUCCESS -> Objects.equals(fresh.get(HomeFile.TICKER), files.get(HomeFile.TICKER));
      // A gateway whose loop runs obeys the note and deletes it.
      case PLANNED_STOP -> !frozen && kept instanceof FileContent.Missing;
      default -> !frozen || file.isLog();
    };
  }

  private static List<Object> bootKey(
      ServerStatus status, String folder, Map<HomeFile, FileContent> fresh) {
    JsonNode state = fresh.getOrDefault(HomeFile.STATE, new FileContent.Missing()).json();
    return Json.text(state, "gateway_state").equals("running")
        ? List.of(
            folder,
            state.path("pid"),
            state.path("start_time"),
            status.json().at("/memory/boot_id"))
        : List.of();
  }

  private static List<Object> stopKey(
      Instant now, String folder, Map<HomeFile, FileContent> fresh, HomeRecords records) {
    Instant settled = now.minus(SETTLING_TIME);
    boolean quiet =
        records.startingRun().isEmpty()
            && records.lateRun().filter(run -> run.startedAt().isAfter(settled)).isEmpty()
            && records.lastWritten().filter(settled::isBefore).isEmpty();
    Map<HomeFile, FileContent> written = new EnumMap<>(fresh);
    // The server may run the scheduler while no gateway does.
    written.remove(HomeFile.TICKER);
    return quiet ? List.of(folder, written) : List.of();
  }

  private static boolean hasRecentHeartbeat(HomeRecords records, Instant now) {
    Instant limit = now.minus(Heartbeat.MAX_AGE.dividedBy(2));
    return records.heartbeat().filter(heartbeat -> heartbeat.at().isAfter(limit)).isPresent();
  }
}
