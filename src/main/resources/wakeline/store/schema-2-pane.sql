-- What Hermes forgets about a scheduled job: that it was paused, or had another schedule.
CREATE TABLE cron_note (
  connection_id TEXT NOT NULL REFERENCES connection ON DELETE CASCADE,
  job_id        TEXT NOT NULL,
  schedule      TEXT NOT NULL,
  paused        INTEGER NOT NULL,
  -- A time that the server wrote, in ISO 8601 with its offset. Empty if there was none.
  clock_reading TEXT NOT NULL,
  known_since   INTEGER NOT NULL,
  excused_until INTEGER NOT NULL,
  PRIMARY KEY (connection_id, job_id)
) STRICT;

-- How long a turn may go without progress. A connection with no row has the defaults.
CREATE TABLE progress_limit (
  connection_id TEXT PRIMARY KEY REFERENCES connection ON DELETE CASCADE,
  hold_after    INTEGER NOT NULL,
  stop_after    INTEGER NOT NULL
) STRICT;
