-- Someone who has seen a quiz's answer, and then deleted their data, cannot answer it again.
CREATE TABLE spent_answers (
    day INTEGER NOT NULL,  -- the row is deleted when this ends
    checksum BLOB NOT NULL,  -- of the person, the server and the day; too short to give back any of them
    PRIMARY KEY (day, checksum)
) STRICT, WITHOUT ROWID
