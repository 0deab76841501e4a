package wakeline.health.cron;

import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import wakeline.store.Database;

public record SqliteJobNoteStore(Database database, String connectionId) implements JobNoteStore {

  @Override
  public Map<String, JobScheduleHistory> load() throws IOException {
    return database
        .await(
            sql ->
                sql.query(
                    "SELECT * FROM cron_note WHERE connection_id = ?",
                    row -> Map.entry(row.getString("job_id"), read(row)),
                    connectionId))
        .stream()
        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
  }

  @Override
  public void save(Map<String, JobScheduleHistory> notes) throws IOException {
    database.await(
        sql -> {
          sql.update("DELETE FROM cron_note WHERE connection_id = ?", connectionId);
          for (Map.Entry<String, JobScheduleHistory> entry : notes.entrySet()) {
            JobScheduleHistory note = entry.getValue();
            sql.update(
                "INSERT INTO cron_note VALUES (?, ?, ?, ?, ?, ?, ?)",
                connectionId,
                entry.getKey(),
                note.when(),
                note.paused(),
                Objects.toString(note.clockReading(), ""),
                note.knownSince().toEpochMilli(),
                note.excusedUntil().toEpochMilli());
          }
          return notes.size();
        });
  }

  private static JobScheduleHistory read(ResultSet row) throws SQLException {
    String reading = row.getString("clock_reading");
    return new JobScheduleHistory(
        row.getString("schedule"),
        row.getBoolean("paused"),
        reading.isEmpty() ? null : OffsetDateTime.parse(reading),
        Instant.ofEpochMilli(row.getLong("known_since")),
        Instant.ofEpochMilli(row.getLong("excused_until")));
  }
}
