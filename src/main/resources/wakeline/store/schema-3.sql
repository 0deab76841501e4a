-- A row here means that the file may still hold the text of a deleted chat.
CREATE TABLE erasure_due (id INTEGER PRIMARY KEY AUTOINCREMENT) STRICT;

CREATE TRIGGER chat_deleted AFTER DELETE ON chat BEGIN
  DELETE FROM listing WHERE connection_id = old.connection_id AND stored_id = old.stored_id;
  INSERT INTO erasure_due (id) VALUES (NULL);
END;

-- Earlier formats erased nothing.
INSERT INTO erasure_due (id) VALUES (NULL);
