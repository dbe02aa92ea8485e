ALTER TABLE players ADD COLUMN text_look BIGINT NOT NULL DEFAULT 0;

-- The lessons and past puzzles that a player has solved. It outlives their games.
CREATE TABLE progress (
    user_id BIGINT NOT NULL,
    track   TEXT   NOT NULL,
    item    BIGINT NOT NULL, -- a lesson's id, or a puzzle
    PRIMARY KEY (user_id, track, item)
) /* WITHOUT ROWID */;

-- A game that ended neither by giving up nor at 250 steps was solved.
INSERT INTO progress (user_id, track, item)
SELECT DISTINCT owner_id, CASE WHEN lesson <> 0 THEN 'lessons' ELSE 'archive' END, lesson + puzzle FROM games
WHERE ranked = 0 AND ended = 1 AND lesson + puzzle <> 0 AND log NOT LIKE '%g' AND LENGTH(log) < 250;
