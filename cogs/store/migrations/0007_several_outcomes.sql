-- Where play goes on after a win, a seat can win and deal in during one hand, so an outcome may be
-- several words.
DROP VIEW fresh_totals;

CREATE VIEW fresh_totals AS
SELECT guild_id, rules, user_id, game_id, season_id, all_people, played_at, finish, points, hands, won, self_draws, dealt_in,
    1 + (
        SELECT count(*) FROM (
            SELECT sum(l.points) AS theirs FROM results AS r JOIN ledger AS l ON l.result_id = r.id
            WHERE r.game_id = mine.game_id AND NOT r.void AND l.player != mine.player GROUP BY l.player
        ) WHERE theirs > mine.points
    ) AS place
FROM (
    SELECT g.guild_id, g.rules, user_id, g.id AS game_id, season_id, all_people, played_at, finish, max(player) AS player,
        sum(points) AS points, sum(kind = 'hand') AS hands,
        count(*) FILTER (WHERE instr(outcome, 'won') OR instr(outcome, 'self-draw')) AS won,
        count(*) FILTER (WHERE instr(outcome, 'self-draw')) AS self_draws,
        count(*) FILTER (WHERE instr(outcome, 'dealt-in')) AS dealt_in
    FROM games AS g CROSS JOIN results ON results.game_id = g.id CROSS JOIN ledger ON result_id = results.id
    WHERE ranked AND NOT void AND +user_id IS NOT NULL
    GROUP BY g.id, user_id
) AS mine;
