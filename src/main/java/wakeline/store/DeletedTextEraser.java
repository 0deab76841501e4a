package wakeline.store;

import java.sql.SQLException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Removes what a deleted chat leaves in the file. SQLite keeps deleted text in the search index
 * until its segments are merged, in the unused parts of pages until the file is rewritten, and in
 * the write-ahead log until that is truncated.
 *
 * <p>The deletion itself records that an erasure is due, so one that is interrupted or fails runs
 * again at the next launch. Only the database's thread uses this class.
 */
final class DeletedTextEraser {
  private static final Logger LOG = LoggerFactory.getLogger(DeletedTextEraser.class);

  private final DatabaseFile file;

  /** A failure such as a full disk would otherwise slow down every later transaction. */
  private long newestTried;

  DeletedTextEraser(DatabaseFile file) {
    this.file = file;
  }

  /** This must run outside a transaction. */
  void eraseIfDue() {
    var sql = new Sql(file.connection());
    try {
      long newest = sql.number("SELECT ifnull(max(id), 0) FROM erasure_due");
      if (newest > newestTried) {
        newestTried = newest;
        sql.update("INSERT INTO entry_index (entry_index) VALUES ('optimize')");
        sql.update("VACUUM");
        boolean truncated = sql.number("PRAGMA wal_checkpoint(TRUNCATE)") == 0;
        if (truncated) {
          sql.update("DELETE FROM erasure_due WHERE id <= ?", newest);
        }
      }
    } catch (SQLException e) {
      file.markIfDamaged(e);
      LOG.warn("Deleted text stays on disk until the next launch: {}", DatabaseFile.explain(e));
    }
  }
}
