package wakeline.hermes.cron;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import wakeline.health.cron.JobRun;

/** Reads Hermes's SQLite ledger of the last thousand attempts to run a job. */
final class CronLedgerReader {
  private static final Logger LOG = LoggerFactory.getLogger(CronLedgerReader.class);
  private static final String COPY = "ledger.db";

  private CronLedgerReader() {}

  /**
   * Returns each job's runs, oldest first, or none if the ledger is absent or unreadable. It reads
   * a copy, since opening the original leaves files that Hermes's user may be unable to write.
   */
  static Map<String, List<JobRun>> read(Path ledger) {
    if (!Files.isRegularFile(ledger)) {
      return Map.of();
    }
    try {
      Path folder = Files.createTempDirectory("wakeline-cron");
      try {
        Path log = ledger.resolveSibling(ledger.getFileName() + "-wal");
        Files.copy(ledger, folder.resolve(COPY));
        if (Files.isRegularFile(log)) {
          Files.copy(log, folder.resolve(COPY + "-wal"));
        }
        return query(folder.resolve(COPY));
      } finally {
        for (String suffix : List.of("", "-wal", "-shm", "-journal")) {
          Files.deleteIfExists(folder.resolve(COPY + suffix));
        }
        Files.delete(folder);
      }
    } catch (IOException | SQLException e) {
      LOG.debug("Cannot read {}", ledger, e);
      return Map.of();
    }
  }

  private static Map<String, List<JobRun>> query(Path copy) throws SQLException {
    Map<String, List<JobRun>> runs = new HashMap<>();
    try (Connection database = DriverManager.getConnection("jdbc:sqlite:" + copy.toUri());
        Statement statement = database.createStatement();
        ResultSet row =
            statement.executeQuery(
                "SELECT job_id, ifnull(status, ''), ifnull(claimed_at, ''),"
                    + " ifnull(finished_at, '') FROM executions")) {
      while (row.next()) {
        List<JobRun> ofJob = runs.computeIfAbsent(row.getString(1), _ -> new ArrayList<>());
        CronJobParser.attempt(row.getString(2), row.getString(3), row.getString(4))
            .ifPresent(ofJob::add);
      }
    }
    runs.values().forEach(ofJob -> ofJob.sort(Comparator.comparing(JobRun::start)));
    return runs;
  }
}
