-- A practice table books no result, so it is found by the one person who sat at it.
CREATE INDEX practice_by_person ON tables (
    coalesce(
        json_extract(state, '$.starters[0]'), json_extract(state, '$.starters[1]'),
        json_extract(state, '$.starters[2]'), json_extract(state, '$.starters[3]')
    )
) WHERE json_extract(state, '$.guild_id') IS NULL;

-- The position is kept whole, with its answers, so that no upgrade changes it during its day.
CREATE TABLE quizzes (
    guild_id INTEGER NOT NULL,
    day INTEGER NOT NULL,  -- since 1970, in UTC
    quiz BLOB NOT NULL,  -- JSON, compressed with zlib
    PRIMARY KEY (guild_id, day)
) STRICT;

CREATE TABLE quiz_answers (
    user_id INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    day INTEGER NOT NULL,
    tile TEXT NOT NULL,
    is_right INTEGER NOT NULL,
    PRIMARY KEY (user_id, guild_id, day)
) STRICT, WITHOUT ROWID;
CREATE INDEX quiz_answers_by_day ON quiz_answers (guild_id, day, tile);

-- Where a server has its quiz posted each day.
CREATE TABLE quiz_posts (
    guild_id INTEGER PRIMARY KEY,
    channel_id INTEGER NOT NULL,
    locale TEXT NOT NULL,
    day INTEGER NOT NULL  -- the last that was posted
) STRICT
