-- The results of both daily puzzles in the last month, with what makes them news.
CREATE TABLE day_results (
    puzzle      BIGINT NOT NULL,
    user_id     BIGINT NOT NULL,
    variant     TEXT   NOT NULL,
    solved      BIGINT NOT NULL,
    at_par      BIGINT NOT NULL,
    first_solve BIGINT NOT NULL DEFAULT 0,
    first_par   BIGINT NOT NULL DEFAULT 0,
    streak      BIGINT NOT NULL DEFAULT 0, -- the streak that it reached, if that is a milestone
    wrong_keys  TEXT   NOT NULL DEFAULT '',
    PRIMARY KEY (puzzle, user_id, variant)
) /* WITHOUT ROWID */;
CREATE INDEX day_results_user ON day_results (user_id);

-- The sums of day_results over the members whom each server lists.
CREATE TABLE tallies (
    puzzle   BIGINT NOT NULL,
    guild_id BIGINT NOT NULL,
    variant  TEXT   NOT NULL,
    played   BIGINT NOT NULL,
    solved   BIGINT NOT NULL,
    at_par   BIGINT NOT NULL,
    revision BIGINT NOT NULL,
    PRIMARY KEY (puzzle, guild_id, variant)
) /* WITHOUT ROWID */;

-- The first post after the upgrade needs the last few days.
INSERT INTO day_results (puzzle, user_id, variant, solved, at_par)
SELECT puzzle, user_id, variant, solved, CASE WHEN solved = 1 AND score = par THEN 1 ELSE 0 END FROM (
    SELECT puzzle, user_id, '' AS variant, solved, score, par FROM results WHERE puzzle > (SELECT MAX(puzzle) FROM results) - 4
    UNION ALL
    SELECT puzzle, user_id, 'wild', solved, score, par FROM wild_results WHERE puzzle > (SELECT MAX(puzzle) FROM wild_results) - 4
) AS latest;

INSERT INTO tallies (puzzle, guild_id, variant, played, solved, at_par, revision)
SELECT r.puzzle, m.guild_id, r.variant, COUNT(*), SUM(r.solved), SUM(r.at_par), 0
FROM day_results r CROSS JOIN members m
WHERE m.user_id = r.user_id AND m.hidden = 0 AND m.departed = 0 AND m.user_id NOT IN (SELECT user_id FROM players WHERE unlisted = 1)
GROUP BY r.puzzle, m.guild_id, r.variant;

-- The latest daily post that named a member for making par.
ALTER TABLE members ADD COLUMN named_on BIGINT NOT NULL DEFAULT 0;

CREATE TABLE server_news (
    guild_id       BIGINT PRIMARY KEY,
    was_on         BIGINT NOT NULL DEFAULT 0,
    in_thread      BIGINT NOT NULL DEFAULT 0,
    opens_thread   BIGINT NOT NULL DEFAULT 0,
    sent_day       BIGINT NOT NULL DEFAULT 0,
    sent_previous  BIGINT NOT NULL DEFAULT 0,
    channel_id     BIGINT NOT NULL DEFAULT 0,
    message_id     BIGINT NOT NULL DEFAULT 0,
    thread_owed    BIGINT NOT NULL DEFAULT 0,
    revision       BIGINT NOT NULL DEFAULT 0,
    rested_at      BIGINT NOT NULL DEFAULT 0,
    count_trouble  TEXT   NOT NULL DEFAULT '',
    thread_trouble TEXT   NOT NULL DEFAULT '',
    role_id        BIGINT NOT NULL DEFAULT 0,
    role_week      BIGINT NOT NULL DEFAULT 0,
    role_due_at    BIGINT NOT NULL DEFAULT 0,
    role_trouble   TEXT   NOT NULL DEFAULT ''
) /* WITHOUT ROWID */;
CREATE INDEX server_news_role_due ON server_news (role_due_at);

-- The weeks and months whose champions have been decided.
CREATE TABLE contests (
    guild_id BIGINT NOT NULL,
    period   TEXT   NOT NULL,
    since    BIGINT NOT NULL,
    points   BIGINT NOT NULL,
    unstored BIGINT NOT NULL, -- how many more tied than are stored in champions
    PRIMARY KEY (guild_id, period, since)
) /* WITHOUT ROWID */;

CREATE TABLE champions (
    guild_id BIGINT NOT NULL,
    period   TEXT   NOT NULL,
    since    BIGINT NOT NULL,
    user_id  BIGINT NOT NULL,
    PRIMARY KEY (guild_id, period, since, user_id)
) /* WITHOUT ROWID */;
CREATE INDEX champions_user ON champions (user_id);

-- The roles that the bot has given, and may therefore take back.
CREATE TABLE role_grants (
    guild_id BIGINT NOT NULL,
    user_id  BIGINT NOT NULL,
    role_id  BIGINT NOT NULL,
    week     BIGINT NOT NULL,
    PRIMARY KEY (guild_id, user_id, role_id)
) /* WITHOUT ROWID */;
CREATE INDEX role_grants_user ON role_grants (user_id);
