-- Both daily puzzles share their tables. An empty variant is the classic one.

-- What a player has opened of one daily puzzle, and the sum of their results as of the puzzle "through".
CREATE TABLE summaries (
    user_id     BIGINT NOT NULL,
    variant     TEXT   NOT NULL,
    opened      BIGINT NOT NULL DEFAULT 0,
    earliest    BIGINT NOT NULL DEFAULT 0,
    played      BIGINT NOT NULL DEFAULT 0,
    solved      BIGINT NOT NULL DEFAULT 0,
    crowns      BIGINT NOT NULL DEFAULT 0,
    points      BIGINT NOT NULL DEFAULT 0,
    streak      BIGINT NOT NULL DEFAULT 0,
    best_streak BIGINT NOT NULL DEFAULT 0,
    freezes     BIGINT NOT NULL DEFAULT 0,
    over_1      BIGINT NOT NULL DEFAULT 0, -- solves at 1 over par
    over_2      BIGINT NOT NULL DEFAULT 0,
    over_3      BIGINT NOT NULL DEFAULT 0,
    over_4      BIGINT NOT NULL DEFAULT 0,
    over_more   BIGINT NOT NULL DEFAULT 0,
    through     BIGINT NOT NULL DEFAULT 0,
    recent      TEXT   NOT NULL DEFAULT '', -- a letter for each of the last 28 days
    PRIMARY KEY (user_id, variant)
) /* WITHOUT ROWID */;
INSERT INTO summaries
SELECT user_id, '', opened, earliest, played, solved, crowns, points, streak, best_streak, freezes,
    over_1, over_2, over_3, over_4, over_more, through, recent FROM players
UNION ALL
SELECT user_id, 'wild', opened, earliest, played, solved, crowns, points, streak, best_streak, freezes,
    over_1, over_2, over_3, over_4, over_more, through, recent FROM wild_players;
DROP TABLE wild_players;

CREATE TABLE new_players (
    user_id   BIGINT PRIMARY KEY,
    zone      TEXT   NOT NULL DEFAULT '',
    unlisted  BIGINT NOT NULL DEFAULT 0,
    text_look BIGINT NOT NULL DEFAULT 0
) /* WITHOUT ROWID */;
INSERT INTO new_players SELECT user_id, zone, unlisted, text_look FROM players;
DROP TABLE players;
ALTER TABLE new_players RENAME TO players;
CREATE INDEX players_unlisted ON players (user_id) WHERE unlisted = 1;

CREATE TABLE new_results (
    user_id BIGINT NOT NULL,
    puzzle  BIGINT NOT NULL,
    par     BIGINT NOT NULL,
    score   BIGINT NOT NULL,
    solved  BIGINT NOT NULL,
    variant TEXT   NOT NULL DEFAULT '',
    PRIMARY KEY (user_id, variant, puzzle)
) /* WITHOUT ROWID */;
INSERT INTO new_results
SELECT user_id, puzzle, par, score, solved, '' FROM results
UNION ALL
SELECT user_id, puzzle, par, score, solved, 'wild' FROM wild_results;
DROP TABLE results;
DROP TABLE wild_results;
ALTER TABLE new_results RENAME TO results;

-- The variant comes last in the key, so that one search finds a player's points in both puzzles.
CREATE TABLE new_totals (
    period  TEXT   NOT NULL, -- today, week, month or all
    since   BIGINT NOT NULL, -- its first puzzle
    user_id BIGINT NOT NULL,
    variant TEXT   NOT NULL,
    points  BIGINT NOT NULL,
    crowns  BIGINT NOT NULL,
    PRIMARY KEY (period, since, user_id, variant)
) /* WITHOUT ROWID */;
INSERT INTO new_totals
SELECT period, since, user_id, '', points, crowns FROM totals
UNION ALL
SELECT period, since, user_id, 'wild', points, crowns FROM wild_totals;
DROP TABLE totals;
DROP TABLE wild_totals;
ALTER TABLE new_totals RENAME TO totals;
CREATE INDEX totals_user ON totals (user_id);

-- Every share names its game. A classic daily that was shared has a result, so its game has been kept.
INSERT INTO game_shares (user_id, game_id, channel_id, interaction_id)
SELECT s.user_id, g.id, s.channel_id, s.interaction_id FROM shares s CROSS JOIN games g
WHERE g.owner_id = s.user_id AND g.puzzle = s.puzzle AND g.mode = 'daily'
ON CONFLICT DO NOTHING;
DROP TABLE shares;
ALTER TABLE game_shares RENAME TO shares;

-- An older version that ran beside a newer one could delete a game that was still in play.
-- Such a daily can be opened again, and such a rated board makes way for the next.
UPDATE summaries SET opened = opened - 1, earliest = CASE WHEN earliest > opened THEN earliest ELSE opened END
WHERE opened > through
    AND NOT (variant = '' AND EXISTS (SELECT 1 FROM games WHERE owner_id = user_id AND puzzle = opened AND mode = 'daily'))
    AND NOT (variant = 'wild' AND EXISTS (SELECT 1 FROM games WHERE owner_id = user_id AND puzzle = opened AND mode = 'wild_daily'));
UPDATE ratings SET open_game_id = 0 WHERE open_game_id <> 0 AND NOT EXISTS (SELECT 1 FROM games WHERE id = open_game_id);
