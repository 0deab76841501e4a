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
