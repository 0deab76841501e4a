-- Makes the rows that were copied out of a damaged database fit together again. It runs on the
-- current format, with foreign keys off.

-- A message whose chat or connection is lost could reach the wrong agent, so the user decides.
UPDATE outbox SET
  state = iif(state IN ('waiting', 'held') AND submission_id = '', 'held', 'unconfirmed'),
  reason = 'The database was damaged, and the record of where this message belongs was lost.',
  live_id = '',
  submission_id = ''
WHERE state NOT IN ('refused', 'cut-off')
  AND (connection_id, chat_id) NOT IN (
    SELECT connection_id, chat.id FROM chat JOIN connection ON connection.id = connection_id);

-- A saved history has no holes, so it ends at the first. The gateway has the rest.
DELETE FROM entry WHERE (connection_id, chat_id) NOT IN (SELECT connection_id, id FROM chat)
  OR id IN (
    SELECT id FROM (
      SELECT entry.id, position, history_first - 1
        + row_number() OVER (PARTITION BY entry.connection_id, chat_id ORDER BY position) AS expected
      FROM entry JOIN chat ON chat.connection_id = entry.connection_id AND chat.id = chat_id)
    WHERE position <> expected);

-- An attachment whose message is lost goes back beside the chat's draft.
UPDATE enclosure SET message_id = NULL, handle = '' WHERE message_id NOT IN (SELECT id FROM outbox);

-- What the user wrote stays within reach, under a stand-in for the chat or connection that is lost.
INSERT OR IGNORE INTO chat (connection_id, id, stored_id, live_id, title, established, active_at)
SELECT connection_id, chat_id, '', '', 'Recovered messages', 0, unixepoch() * 1000
FROM (SELECT connection_id, chat_id FROM outbox UNION SELECT connection_id, chat_id FROM enclosure);

-- No name under .invalid ever resolves.
INSERT INTO connection
  (id, name, ways, heartbeat, dead_after, dial_deadline, first_backoff, longest_backoff, opened_at)
SELECT connection_id, 'Recovered ' || substr(connection_id, 1, 8), 'https://address-lost.invalid',
  15000, 45000, 10000, 1000, 30000, 0
FROM chat WHERE connection_id NOT IN (SELECT id FROM connection) GROUP BY connection_id;

INSERT INTO entry_index (entry_index) VALUES ('delete-all');

INSERT INTO entry_index (rowid, text)
SELECT id, concat_ws(char(10), text, nullif(arguments, ''), nullif(result, '')) FROM entry;
