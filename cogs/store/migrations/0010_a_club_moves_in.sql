-- Games for three are ranked apart from games for four.
ALTER TABLE games ADD COLUMN seats INTEGER NOT NULL DEFAULT 4;
ALTER TABLE totals ADD COLUMN seats INTEGER DEFAULT 4;

DROP VIEW fresh_totals;
CREATE VIEW fresh_totals AS
SELECT guild_id, rules, people_only, user_id, game_id, season_id, played_at, finish, points, hands, won, self_draws, dealt_in,
    1 + (
        SELECT count(*) FROM (
            SELECT sum(l.points) AS theirs FROM results AS r JOIN ledger AS l ON l.result_id = r.id
            WHERE r.game_id = mine.game_id AND NOT r.void AND r.all_people >= mine.people_only AND l.player != mine.player
            GROUP BY l.player
        ) WHERE theirs > mine.points
    ) AS place,
    seats
FROM (
    SELECT g.guild_id, g.rules, people_only, user_id, g.id AS game_id, season_id, played_at, finish, seats,
        max(player) AS player, sum(points) AS points, sum(kind = 'hand') AS hands,
        count(*) FILTER (WHERE instr(outcome, 'won') OR instr(outcome, 'self-draw')) AS won,
        count(*) FILTER (WHERE instr(outcome, 'self-draw')) AS self_draws,
        count(*) FILTER (WHERE instr(outcome, 'dealt-in')) AS dealt_in
    FROM games AS g CROSS JOIN results ON results.game_id = g.id CROSS JOIN ledger ON result_id = results.id
        CROSS JOIN (SELECT 0 AS people_only UNION ALL SELECT 1) ON all_people >= people_only
    WHERE ranked AND NOT void AND +user_id IS NOT NULL
    GROUP BY g.id, people_only, user_id
) AS mine;

-- What a seat did in a hand. NULL where it is not known: in earlier hands, in imports, and for calls on a scorepad.
ALTER TABLE ledger ADD COLUMN called INTEGER;
ALTER TABLE ledger ADD COLUMN deposited INTEGER;

-- It rises whenever a server's past changes, and ratings are then worked out afresh.
CREATE TABLE revisions (guild_id INTEGER PRIMARY KEY, revision INTEGER NOT NULL) STRICT;
DELETE FROM ratings;
ALTER TABLE ratings RENAME COLUMN correction TO revision;
ALTER TABLE ratings ADD COLUMN latest INTEGER NOT NULL DEFAULT 0;  -- when the last game that they include was played

-- A game may be booked long after it was played.
DROP INDEX games_by_server;
CREATE INDEX games_by_time ON games (guild_id, played_at);

CREATE TABLE imports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    moderator_id INTEGER NOT NULL,
    digest TEXT NOT NULL,  -- of the games that were read
    made_at INTEGER NOT NULL,
    whole INTEGER NOT NULL DEFAULT 0  -- not while it is being booked or undone; a start takes such a one away
) STRICT;
ALTER TABLE games ADD COLUMN import_id INTEGER REFERENCES imports;
CREATE INDEX games_by_import ON games (import_id) WHERE import_id IS NOT NULL;
CREATE INDEX wins_by_result ON wins (result_id);

ALTER TABLE members ADD COLUMN linked_to INTEGER;  -- for a guest, who has their games now
ALTER TABLE members ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;  -- a guest who is now nameless, and still unrated

-- The games that a link moved, so that it can be undone.
CREATE TABLE linked_games (
    guest_id INTEGER NOT NULL,
    game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    PRIMARY KEY (game_id, guest_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    state TEXT NOT NULL  -- JSON
) STRICT;
CREATE INDEX tournaments_by_server ON tournaments (guild_id);

-- Messages that keep themselves current: a posted leaderboard, or one of a tournament's.
CREATE TABLE bulletins (
    guild_id INTEGER NOT NULL,
    key TEXT NOT NULL,  -- says what it shows
    channel_id INTEGER NOT NULL,
    message_id INTEGER,  -- NULL until it is sent
    PRIMARY KEY (guild_id, key)
) STRICT
