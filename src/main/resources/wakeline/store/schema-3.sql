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
