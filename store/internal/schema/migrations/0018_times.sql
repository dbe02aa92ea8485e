-- A daily's time is stored as the seconds by which it was under ten minutes, so that a missed day adds nothing to a sum.
ALTER TABLE results ADD COLUMN spared BIGINT NOT NULL DEFAULT 0;

-- The variant 'both' holds the sum of the two daily puzzles.
CREATE TABLE new_totals (
    period  TEXT   NOT NULL, -- today, week, month or all
    since   BIGINT NOT NULL, -- its first puzzle
    user_id BIGINT NOT NULL,
    variant TEXT   NOT NULL,
    points  BIGINT NOT NULL,
    crowns  BIGINT NOT NULL,
    spared  BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (period, since, variant, user_id)
) /* WITHOUT ROWID */;
INSERT INTO new_totals (period, since, user_id, variant, points, crowns)
SELECT period, since, user_id, variant, points, crowns FROM totals
UNION ALL
SELECT period, since, user_id, 'both', SUM(points), SUM(crowns) FROM totals GROUP BY period, since, user_id;
DROP TABLE totals;
ALTER TABLE new_totals RENAME TO totals;
CREATE INDEX totals_user ON totals (user_id);

-- Dailies that have ended already count as ten minutes, so they must not show a time. Their steps keep these ids.
UPDATE games SET last_step_id = 0 WHERE ended = 1 AND last_step_id <> 0 AND mode IN ('daily', 'wild_daily');

ALTER TABLE contests ADD COLUMN on_time BIGINT NOT NULL DEFAULT 0;
ALTER TABLE day_results DROP COLUMN wrong_keys;

-- A hash for each current puzzle that a player had seen when they deleted their data.
CREATE TABLE seen_marks (
    puzzle BIGINT NOT NULL,
    digest TEXT   NOT NULL,
    PRIMARY KEY (puzzle, digest)
) /* WITHOUT ROWID */;
