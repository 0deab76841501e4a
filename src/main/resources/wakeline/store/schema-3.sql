-- A row here means that the file may still hold the text of a deleted chat.
CREATE TABLE erasure_due (id INTEGER PRIMARY KEY AUTOINCREMENT) STRICT;

CREATE TRIGGER chat_deleted AFTER DELETE ON chat BEGIN
  DELETE FROM listing WHERE connection_id = old.connection_id AND stored_id = old.stored_id;
  INSERT INTO erasure_due (id) VALUES (NULL);
END;

-- Earlier formats erased nothing.
INSERT INTO erasure_due (id) VALUES (NULL);

-- The addresses that the user has allowed to use plain http on the internet, as lines of host:port.
ALTER TABLE connection ADD COLUMN plain_http TEXT NOT NULL DEFAULT '';

-- Counts the edits of a connection's addresses. A message keeps the count that it was written for.
ALTER TABLE connection ADD COLUMN address_version INTEGER NOT NULL DEFAULT 0;
ALTER TABLE outbox ADD COLUMN address_version INTEGER NOT NULL DEFAULT 0;

-- Edits in the Watchdog pane that have not been saved to the gateway.
CREATE TABLE watchdog_draft (
  connection_id TEXT NOT NULL REFERENCES connection ON DELETE CASCADE,
  key           TEXT NOT NULL,
  text          TEXT NOT NULL,
  -- 1 if a save would remove the key.
  reset         INTEGER NOT NULL,
  PRIMARY KEY (connection_id, key)
) STRICT;

-- The live session that an unconfirmed prompt or Allow may still reach. Empty if there is none.
ALTER TABLE chat ADD COLUMN lost_call_live_id TEXT NOT NULL DEFAULT '';
-- The tool call that the Allow was for. NULL for a prompt.
ALTER TABLE chat ADD COLUMN lost_call_tool_id TEXT;

-- The gateway's id of the message that an entry is from. Zero for a gap, and for the entries of
-- earlier formats, which are matched by their text when the chat is next fetched.
ALTER TABLE entry ADD COLUMN row_id INTEGER NOT NULL DEFAULT 0;
-- When the gateway stored the message, in microseconds. Zero if that is unknown.
ALTER TABLE entry ADD COLUMN at INTEGER NOT NULL DEFAULT 0;
-- What the gateway's record says of the entry's place in its turn.
ALTER TABLE entry ADD COLUMN mark TEXT NOT NULL DEFAULT 'NONE';
ALTER TABLE entry ADD COLUMN submission_id TEXT NOT NULL DEFAULT '';

-- The position of the chat's first entry. Older entries get lower positions, even below zero.
ALTER TABLE chat ADD COLUMN history_first INTEGER NOT NULL DEFAULT 0;
-- A hash of the entries' row ids and gaps, by which a process notices that another has saved them.
ALTER TABLE chat ADD COLUMN history_hash INTEGER NOT NULL DEFAULT 0;

-- The last row of the history before the message was sent. If it is zero, mark_prompts counts.
ALTER TABLE outbox ADD COLUMN mark_row_id INTEGER NOT NULL DEFAULT 0;
ALTER TABLE outbox ADD COLUMN mark_row_at INTEGER NOT NULL DEFAULT 0;

CREATE INDEX entry_gap ON entry (connection_id, chat_id) WHERE kind = 'gap';
