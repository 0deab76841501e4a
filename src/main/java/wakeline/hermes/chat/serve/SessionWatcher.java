package wakeline.hermes.chat.serve;

import static wakeline.loop.Durations.reached;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Duration;
import java.util.Optional;
import wakeline.chat.model.TurnEvent;
import wakeline.hermes.chat.common.ChatSocket;
import wakeline.hermes.wire.Dialect;
import wakeline.io.Json;

/**
 * Remembers enough of an attached chat to rebuild its snapshot from its row in {@code
 * session.active_list}. A real snapshot lists every tool and skill, and on Hermes 0.19 it also
 * holds the whole history.
 */
final class SessionWatcher {
  /** Hermes calls a chat busy for a moment after its turn has completed. */
  private static final Duration SETTLE_TIMEOUT = Duration.ofSeconds(10);

  private final ChatSocket socket;
  private JsonNode usage = Json.object();
  private JsonNode failedTurn = Json.object();
  private Duration settledBy = Duration.ZERO;
  private String reportedVersion = "";

  /** Holds the live id while a resume is under way for a chat that nobody has used meanwhile. */
  private String unusedLiveId = "";

  /** Only a real snapshot lists the prompts that wait. */
  private boolean mayHaveQueue;

  /** Holds whether the chat has been compacted since its newest rows were last fetched. */
  private boolean compacted;

  /** Counts the moments at which the stored history may have changed. */
  private long changes;

  SessionWatcher(ChatSocket socket) {
    this.socket = socket;
  }

  void onSnapshot(JsonNode snapshot) {
    mayHaveQueue = !Json.text(snapshot.path("queued"), "user").isEmpty();
    failedTurn = Json.object().put("error", Json.text(snapshot.path("inflight"), "error"));
    onPayload(snapshot.path("info"));
  }

  void onPayload(JsonNode payload) {
    if (payload.path("usage").isObject()) {
      compacted |=
          !usage.isEmpty()
              && payload.at("/usage/compressions").asInt() > usage.path("compressions").asInt();
      usage = payload.path("usage");
    }
  }

  void onEvent(TurnEvent event) {
    if (event instanceof TurnEvent.Ended) {
      changes++;
      settledBy = socket.loop().elapsed().plus(SETTLE_TIMEOUT);
    } else if (event instanceof TurnEvent.Started || event instanceof TurnEvent.Gap) {
      onTurnMayRun();
    }
  }

  void onTurnMayRun() {
    changes++;
    settledBy = Duration.ZERO;
    failedTurn = Json.object();
  }

  void onHistoryMayDiffer() {
    changes++;
  }

  void onPromptMayWait() {
    mayHaveQueue = true;
  }

  /** Returns whether a compaction is still to be reported, and counts it as reported. */
  boolean takeCompaction() {
    boolean pending = compacted;
    compacted = false;
    return pending;
  }

  /** Returns whether the chat's row is likely to stand in for a snapshot. */
  boolean isWorthListing() {
    return !mayHaveQueue;
  }

  /** Returns nothing if the row leaves something open that a real snapshot would show. */
  Optional<JsonNode> snapshotFrom(JsonNode row) {
    String status = Json.text(row, "status");
    boolean idle = status.equals("idle");
    if (mayHaveQueue || !(idle || isBetweenTurns(status, row))) {
      return Optional.empty();
    }
    ObjectNode snapshot = row.deepCopy();
    snapshot.put("session_id", Json.text(row, "id")).put("running", !idle);
    if (idle) {
      snapshot.set("inflight", failedTurn);
    }
    snapshot.putObject("info").set("usage", usage);
    return Optional.of(snapshot);
  }

  /** On the old dialect, it is cheaper to wait for such a chat than to fetch its history. */
  private boolean isBetweenTurns(String status, JsonNode row) {
    boolean settling = status.equals("working") && !reached(socket.loop().elapsed(), settledBy);
    boolean loading = status.equals("starting") && row.path("message_count").asInt() > 0;
    return socket.dialect() == Dialect.OLD && (settling || loading);
  }

  /** Returns whether the chat's row can show that it is as the last snapshot left it. */
  boolean hasVersion() {
    return !reportedVersion.isEmpty();
  }

  /** Takes the chat's row from just before a resume, which on the old dialect counts as a use. */
  void onRowBeforeResume(JsonNode row) {
    unusedLiveId =
        snapshotFrom(row)
            .filter(this::isUnchangedIn)
            .map(it -> Json.text(it, "session_id"))
            .orElse("");
  }

  void onAttachEnded() {
    unusedLiveId = "";
  }

  /** Returns the version of the snapshot's history, and remembers it. */
  String reportVersion(JsonNode snapshot) {
    boolean unused =
        unusedLiveId.equals(Json.text(snapshot, "session_id"))
            && !snapshot.path("running").booleanValue()
            && !mayHaveQueue;
    reportedVersion = unused ? reportedVersion : historyVersion(snapshot);
    return reportedVersion;
  }

  boolean isUnchangedIn(JsonNode snapshot) {
    return !reportedVersion.isEmpty() && reportedVersion.equals(historyVersion(snapshot));
  }

  /**
   * Returns a value that changes whenever the stored history does, or empty if that is not known.
   * The old dialect may send a turn's events elsewhere, so only the chat's time of last use shows
   * it.
   */
  private String historyVersion(JsonNode snapshot) {
    String lastUse = socket.dialect() == Dialect.OLD ? snapshot.path("last_active").asText() : "-";
    String count = snapshot.path("message_count").asText();
    if (snapshot.path("running").booleanValue() || lastUse.isEmpty() || count.isEmpty()) {
      return "";
    }
    String session = socket.replayEpoch() + " " + Json.text(snapshot, "session_id");
    return String.join(" ", session, Long.toString(changes), count, lastUse);
  }
}
