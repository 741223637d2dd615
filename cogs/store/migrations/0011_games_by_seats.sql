-- A leaderboard asks whether the server also has games for another number of players.
CREATE INDEX ranked_games_by_seats ON games (guild_id, rules, seats) WHERE ranked
