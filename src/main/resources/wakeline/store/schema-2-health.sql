CREATE TABLE health (
  connection_id TEXT PRIMARY KEY REFERENCES connection ON DELETE CASCADE,
  -- Whether the user wants an alarm when this gateway is stopped.
  should_run    INTEGER NOT NULL DEFAULT 0,
  looked_at     INTEGER
) STRICT;

CREATE TABLE health_event (
  connection_id TEXT NOT NULL REFERENCES connection ON DELETE CASCADE,
  key           TEXT NOT NULL,
  kind          TEXT NOT NULL,
  at            INTEGER NOT NULL,
  -- NULL unless it is a spell.
  until         INTEGER,
  text          TEXT NOT NULL,
  -- Empty unless it is a kill.
  watchdog      TEXT NOT NULL,
  details       TEXT NOT NULL,
  PRIMARY KEY (connection_id, key)
) STRICT;
