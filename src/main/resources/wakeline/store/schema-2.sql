-- Which product the gateway is, which never changes. Format 1 knew only Hermes.
ALTER TABLE connection ADD COLUMN product TEXT NOT NULL DEFAULT 'HERMES';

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

-- What a chat has used: tokens, and US dollars. Zero where the gateway has not told.
ALTER TABLE chat ADD COLUMN context_used INTEGER NOT NULL DEFAULT 0;
ALTER TABLE chat ADD COLUMN context_size INTEGER NOT NULL DEFAULT 0;
ALTER TABLE chat ADD COLUMN tokens INTEGER NOT NULL DEFAULT 0;
ALTER TABLE chat ADD COLUMN cost REAL NOT NULL DEFAULT 0;

-- Entries are copied, because the search index needs an id that VACUUM does not change.
ALTER TABLE entry RENAME TO entry_1;

CREATE TABLE entry (
  id            INTEGER PRIMARY KEY,
  connection_id TEXT NOT NULL,
  chat_id       TEXT NOT NULL,
  position      INTEGER NOT NULL,
  kind          TEXT NOT NULL,
  name          TEXT NOT NULL,
  text          TEXT NOT NULL,
  -- Of a tool call or of reasoning. Zero if it was not watched.
  took          INTEGER NOT NULL DEFAULT 0,
  call_id       TEXT NOT NULL DEFAULT '',
  arguments     TEXT NOT NULL DEFAULT '',
  result        TEXT NOT NULL DEFAULT '',
  failed        INTEGER NOT NULL DEFAULT 0,
  -- A line for each item: its state, a space and its text.
  todos         TEXT NOT NULL DEFAULT '',
  UNIQUE (connection_id, chat_id, position),
  FOREIGN KEY (connection_id, chat_id) REFERENCES chat ON DELETE CASCADE
) STRICT;

INSERT INTO entry (connection_id, chat_id, position, kind, name, text)
SELECT connection_id, chat_id, position, kind, name, text FROM entry_1 ORDER BY rowid;

DROP TABLE entry_1;

-- Trigrams find parts of words, and words in scripts that are written without spaces.
-- Whoever adds entries indexes them in one statement: a trigger would flush the index for each row.
CREATE VIRTUAL TABLE entry_index USING fts5 (
  text, content = '', contentless_delete = 1, tokenize = 'trigram remove_diacritics 1'
);

INSERT INTO entry_index (rowid, text) SELECT id, text FROM entry;

CREATE TRIGGER entry_deleted AFTER DELETE ON entry BEGIN
  DELETE FROM entry_index WHERE rowid = old.id;
END;

-- Whether a turn has ended in the chat since the user last looked.
ALTER TABLE chat ADD COLUMN unread INTEGER NOT NULL DEFAULT 0;

-- Images that the gateway may be keeping for the chat's next prompt, one path to a line.
ALTER TABLE chat ADD COLUMN staged TEXT NOT NULL DEFAULT '';

CREATE TABLE enclosure (
  position      INTEGER PRIMARY KEY AUTOINCREMENT,
  id            TEXT NOT NULL UNIQUE,
  connection_id TEXT NOT NULL,
  chat_id       TEXT NOT NULL,
  -- NULL while it lies beside the chat's draft.
  message_id    TEXT REFERENCES outbox (id) ON DELETE CASCADE,
  name          TEXT NOT NULL,
  type          TEXT NOT NULL,
  -- The gateway's name for its copy. Empty before the upload.
  handle        TEXT NOT NULL,
  content       BLOB NOT NULL,
  FOREIGN KEY (connection_id, chat_id) REFERENCES chat ON DELETE CASCADE
) STRICT;
