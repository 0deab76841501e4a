-- The search index overwrites a deleted entry's words, in place of marking them as deleted.
INSERT INTO entry_index (entry_index, rank) VALUES ('secure-delete', 1);
