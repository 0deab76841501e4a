-- Times are milliseconds since the epoch, and durations are milliseconds.

CREATE TABLE connection (
  id              TEXT PRIMARY KEY,
  name            TEXT NOT NULL,
  -- Its addresses, one to a line.
  ways            TEXT NOT NULL,
  -- The Hermes profile, which never changes. Empty means the gateway's own.
  profile         TEXT NOT NULL DEFAULT '',
  sign_in         TEXT NOT NULL DEFAULT 'TOKEN',
  ca_file         TEXT NOT NULL DEFAULT '',
  -- The SHA-256 of a certificate that the user has accepted.
  pin             TEXT NOT NULL DEFAULT '',
  -- Where a plain-http LAN address may be tried: lines of the host, a space and a network.
  networks        TEXT NOT NULL DEFAULT '',
  heartbeat       INTEGER NOT NULL,
  dead_after      INTEGER NOT NULL,
  dial_deadline   INTEGER NOT NULL,
  first_backoff   INTEGER NOT NULL,
  longest_backoff INTEGER NOT NULL,
  -- When the window last used it. NULL if only the command line has.
  opened_at       INTEGER
) STRICT;

CREATE TABLE chat (
  connection_id TEXT NOT NULL REFERENCES connection ON DELETE CASCADE,
  id            TEXT NOT NULL,
  stored_id     TEXT NOT NULL,
  live_id       TEXT NOT NULL,
  title         TEXT NOT NULL,
  established   INTEGER NOT NULL,
  active_at     INTEGER NOT NULL,
  draft         TEXT NOT NULL DEFAULT '',
  PRIMARY KEY (connection_id, id)
) STRICT;

CREATE TABLE outbox (
  position      INTEGER PRIMARY KEY AUTOINCREMENT,
  id            TEXT NOT NULL UNIQUE,
  connection_id TEXT NOT NULL,
  chat_id       TEXT NOT NULL,
  -- The one process that may send it.
  owner         INTEGER NOT NULL,
  -- Whether that process is the command line.
  scripted      INTEGER NOT NULL,
  text          TEXT NOT NULL,
  state         TEXT NOT NULL,
  reason        TEXT NOT NULL,
  entered_at    INTEGER NOT NULL,
  mark_prompts  INTEGER NOT NULL,
  mark_last     TEXT NOT NULL,
  live_id       TEXT NOT NULL,
  -- Empty unless the last attempt went to a gateway that runs each id once.
  submission_id TEXT NOT NULL,
  FOREIGN KEY (connection_id, chat_id) REFERENCES chat ON DELETE CASCADE
) STRICT;

-- The two tables below are copies of what the gateway has, for reading offline.

CREATE TABLE entry (
  connection_id TEXT NOT NULL,
  chat_id       TEXT NOT NULL,
  position      INTEGER NOT NULL,
  kind          TEXT NOT NULL,
  name          TEXT NOT NULL,
  text          TEXT NOT NULL,
  PRIMARY KEY (connection_id, chat_id, position),
  FOREIGN KEY (connection_id, chat_id) REFERENCES chat ON DELETE CASCADE
) STRICT;

CREATE TABLE listing (
  connection_id TEXT NOT NULL REFERENCES connection ON DELETE CASCADE,
  stored_id     TEXT NOT NULL,
  title         TEXT NOT NULL,
  started_at    INTEGER NOT NULL,
  PRIMARY KEY (connection_id, stored_id)
) STRICT;
