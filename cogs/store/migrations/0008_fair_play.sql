DROP VIEW fresh_totals;
DROP TRIGGER store_snapshot;

-- A finished hand's events are JSON, compressed with zlib.
CREATE TABLE packed_hands (
    table_id INTEGER NOT NULL REFERENCES tables,
    number INTEGER NOT NULL,
    record TEXT NOT NULL,  -- JSON: position, wall, moves and payments
    events BLOB,  -- NULL for a hand that is running, or was voided
    PRIMARY KEY (table_id, number)
) STRICT;
INSERT INTO packed_hands
SELECT table_id, number, record, iif(events IS NULL, NULL, compress(CAST(events AS BLOB))) FROM hands;
DROP TABLE hands;
ALTER TABLE packed_hands RENAME TO hands;

CREATE TRIGGER store_snapshot INSTEAD OF INSERT ON snapshots BEGIN
    UPDATE tables SET state = new.state WHERE id = new.table_id;
    INSERT INTO hands SELECT new.table_id, new.number, new.record, new.events WHERE new.record IS NOT NULL
    ON CONFLICT (table_id, number) DO UPDATE SET record = excluded.record, events = excluded.events WHERE events IS NULL;
END;

-- Lobbies that came to nothing.
DELETE FROM messages WHERE table_id IN (SELECT id FROM tables WHERE archived);
DELETE FROM tables WHERE state IS NULL OR (archived AND json_extract(state, '$.hand_number') = 0);

-- An open scorepad's time starts now.
UPDATE scorepads SET state = json_set(state, '$.touched_at', CAST(strftime('%s') AS INTEGER));

-- Whether a table is ranked is fixed at its first deal. Those already dealt keep what their lobby said.
UPDATE tables SET state = json_set(state, '$.ranked', json(iif(
    coalesce(json_extract(state, '$.setup.ranked'), 1) AND (
        json_extract(state, '$.ranked_house') IS NULL OR NOT EXISTS (
            SELECT 1 FROM (
                SELECT key, value FROM json_each(state, '$.ranked_house')
                UNION ALL SELECT key, value FROM json_each(state, '$.setup.house')
            ) GROUP BY key, value HAVING count(*) = 1
        )
    ), 'true', 'false'
)));

-- Where a game was played decides who may look at it, and where a correction is announced.
ALTER TABLE games ADD COLUMN channel_id INTEGER;  -- NULL if it is not known
ALTER TABLE games ADD COLUMN parent_id INTEGER;  -- for a public thread, the channel whose readers can see it
ALTER TABLE games ADD COLUMN message_id INTEGER;  -- its scorepad
UPDATE games SET channel_id = (SELECT json_extract(state, '$.channel_id') FROM tables WHERE tables.id = table_id);

-- Their username, where a picture cannot show their name.
ALTER TABLE members ADD COLUMN pictured_as TEXT NOT NULL DEFAULT '';

-- Each result is judged by who sat for it. Those already booked keep their standing.
ALTER TABLE results ADD COLUMN all_people INTEGER NOT NULL DEFAULT 0;
UPDATE results SET all_people = (SELECT all_people FROM games WHERE games.id = game_id);
ALTER TABLE games DROP COLUMN all_people;

-- Each person's part in each ranked game: once for all its results, and once for those with no computer.
CREATE VIEW fresh_totals AS
SELECT guild_id, rules, people_only, user_id, game_id, season_id, played_at, finish, points, hands, won, self_draws, dealt_in,
    1 + (
        SELECT count(*) FROM (
            SELECT sum(l.points) AS theirs FROM results AS r JOIN ledger AS l ON l.result_id = r.id
            WHERE r.game_id = mine.game_id AND NOT r.void AND r.all_people >= mine.people_only AND l.player != mine.player
            GROUP BY l.player
        ) WHERE theirs > mine.points
    ) AS place
FROM (
    SELECT g.guild_id, g.rules, people_only, user_id, g.id AS game_id, season_id, played_at, finish, max(player) AS player,
        sum(points) AS points, sum(kind = 'hand') AS hands,
        count(*) FILTER (WHERE instr(outcome, 'won') OR instr(outcome, 'self-draw')) AS won,
        count(*) FILTER (WHERE instr(outcome, 'self-draw')) AS self_draws,
        count(*) FILTER (WHERE instr(outcome, 'dealt-in')) AS dealt_in
    FROM games AS g CROSS JOIN results ON results.game_id = g.id CROSS JOIN ledger ON result_id = results.id
        CROSS JOIN (SELECT 0 AS people_only UNION ALL SELECT 1) ON all_people >= people_only
    WHERE ranked AND NOT void AND +user_id IS NOT NULL
    GROUP BY g.id, people_only, user_id
) AS mine;

DROP TABLE totals;
CREATE TABLE totals (
    guild_id INTEGER, rules TEXT, people_only INTEGER, user_id INTEGER, game_id INTEGER, season_id INTEGER,
    played_at INTEGER, finish INTEGER, points INTEGER, hands INTEGER, won INTEGER, self_draws INTEGER,
    dealt_in INTEGER, place INTEGER,
    PRIMARY KEY (guild_id, rules, people_only, user_id, game_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX totals_by_game ON totals (game_id);
CREATE INDEX totals_by_finish ON totals (guild_id, rules, people_only, finish);
INSERT INTO totals SELECT * FROM fresh_totals;

-- Guests are no longer rated.
DELETE FROM ratings
