-- The guard that runs in the app. Its counts and its audit log are files, which other tools read.
CREATE TABLE guard (
  connection_id TEXT PRIMARY KEY REFERENCES connection ON DELETE CASCADE,
  enabled       INTEGER NOT NULL,
  restart       INTEGER NOT NULL,
  -- A port of the gateway's own, or 0.
  port          INTEGER NOT NULL,
  -- The extra targets, one to a line.
  targets       TEXT NOT NULL,
  -- The chat that an escalation is sent to, or empty.
  chat_id       TEXT NOT NULL
) STRICT;

-- Those of its numbers that are not the usual ones, each named and written as for its flag.
CREATE TABLE guard_number (
  connection_id TEXT NOT NULL REFERENCES connection ON DELETE CASCADE,
  name          TEXT NOT NULL,
  value         TEXT NOT NULL,
  PRIMARY KEY (connection_id, name)
) STRICT;
