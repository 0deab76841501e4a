-- Which product the gateway is, which never changes. Format 1 knew only Hermes.
ALTER TABLE connection ADD COLUMN product TEXT NOT NULL DEFAULT 'HERMES';
