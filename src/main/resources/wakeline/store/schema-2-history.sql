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
