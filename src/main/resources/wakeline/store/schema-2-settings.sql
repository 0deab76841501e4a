-- Watchdog settings that were saved, and whether their process has started again since.
CREATE TABLE saved_setting (
  connection_id TEXT NOT NULL REFERENCES connection ON DELETE CASCADE,
  key           TEXT NOT NULL,
  was           TEXT NOT NULL,
  value         TEXT NOT NULL,
  at            INTEGER NOT NULL,
  -- Empty if no process was seen.
  boot          TEXT NOT NULL,
  knowledge     TEXT NOT NULL,
  PRIMARY KEY (connection_id, key)
) STRICT;
