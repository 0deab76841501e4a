-- Whether the window leaves the gateway alone. It has no secret for one that only a command has used.
ALTER TABLE connection ADD COLUMN paused INTEGER NOT NULL DEFAULT 0;
UPDATE connection SET paused = 1 WHERE opened_at IS NULL;

-- The rows of earlier formats keep their start as their time of use until they are listed again.
ALTER TABLE listing RENAME COLUMN started_at TO active_at;
ALTER TABLE listing ADD COLUMN root_id TEXT NOT NULL DEFAULT '';
ALTER TABLE listing ADD COLUMN kind TEXT NOT NULL DEFAULT 'OWN';
ALTER TABLE listing ADD COLUMN source TEXT NOT NULL DEFAULT '';
ALTER TABLE listing ADD COLUMN job_id TEXT NOT NULL DEFAULT '';
-- -1 if it is unknown.
ALTER TABLE listing ADD COLUMN message_count INTEGER NOT NULL DEFAULT -1;
ALTER TABLE listing ADD COLUMN pin TEXT NOT NULL DEFAULT 'NONE';
ALTER TABLE listing ADD COLUMN state TEXT NOT NULL DEFAULT 'LISTED';
UPDATE listing SET root_id = stored_id;
UPDATE listing SET kind = 'JOB', source = 'cron' WHERE stored_id GLOB 'cron_*';

CREATE TABLE inbox (
  connection_id TEXT NOT NULL REFERENCES connection ON DELETE CASCADE,
  key           TEXT NOT NULL,
  kind          TEXT NOT NULL,
  level         TEXT NOT NULL,
  -- Empty if the item is not about a chat. The chat may be known only from the listing.
  chat_id       TEXT NOT NULL,
  chat_title    TEXT NOT NULL,
  at            INTEGER NOT NULL,
  headline      TEXT NOT NULL,
  text          TEXT NOT NULL,
  -- The latest time at which a request expires. NULL if that is unknown.
  deadline      INTEGER,
  -- A dismissed item is kept only while its source would report it again.
  dismissed     INTEGER NOT NULL,
  PRIMARY KEY (connection_id, key)
) STRICT;

CREATE TRIGGER chat_deleted_from_inbox AFTER DELETE ON chat BEGIN
  DELETE FROM inbox WHERE connection_id = old.connection_id AND chat_id = old.id;
END;
