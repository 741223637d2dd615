-- The games that a file had too, though an earlier import had booked them. They outlast that import.
CREATE TABLE shared_games (
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    import_id INTEGER NOT NULL REFERENCES imports ON DELETE CASCADE,
    PRIMARY KEY (game_id, import_id)
) STRICT, WITHOUT ROWID;

-- For an imported seat, a checksum of its name in the file, by which it is known after its player is renamed.
ALTER TABLE ledger ADD COLUMN written_as INTEGER
