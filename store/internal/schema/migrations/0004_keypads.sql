-- An empty variant or keypad is the classic one. A keypad is written as "ADGH BDEF …".
ALTER TABLE games ADD COLUMN variant TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN keypad TEXT NOT NULL DEFAULT '';
-- The boards that follow the first in a sprint, as numbers with spaces between.
ALTER TABLE games ADD COLUMN further TEXT NOT NULL DEFAULT '';
CREATE UNIQUE INDEX games_wild_daily ON games (owner_id, puzzle) WHERE mode = 'wild_daily';
ALTER TABLE races ADD COLUMN variant TEXT NOT NULL DEFAULT '';
ALTER TABLE races ADD COLUMN keypad TEXT NOT NULL DEFAULT '';

-- The Wild daily has its own players, results and totals, with the columns of the classic one's.
CREATE TABLE wild_players (
    user_id     BIGINT PRIMARY KEY,
    opened      BIGINT NOT NULL DEFAULT 0,
    earliest    BIGINT NOT NULL DEFAULT 0,
    played      BIGINT NOT NULL DEFAULT 0,
    solved      BIGINT NOT NULL DEFAULT 0,
    crowns      BIGINT NOT NULL DEFAULT 0,
    points      BIGINT NOT NULL DEFAULT 0,
    streak      BIGINT NOT NULL DEFAULT 0,
    best_streak BIGINT NOT NULL DEFAULT 0,
    freezes     BIGINT NOT NULL DEFAULT 0,
    over_1      BIGINT NOT NULL DEFAULT 0,
    over_2      BIGINT NOT NULL DEFAULT 0,
    over_3      BIGINT NOT NULL DEFAULT 0,
    over_4      BIGINT NOT NULL DEFAULT 0,
    over_more   BIGINT NOT NULL DEFAULT 0,
    through     BIGINT NOT NULL DEFAULT 0,
    recent      TEXT   NOT NULL DEFAULT ''
) /* WITHOUT ROWID */;

CREATE TABLE wild_results (
    user_id BIGINT NOT NULL,
    puzzle  BIGINT NOT NULL,
    par     BIGINT NOT NULL,
    score   BIGINT NOT NULL,
    solved  BIGINT NOT NULL,
    PRIMARY KEY (user_id, puzzle)
) /* WITHOUT ROWID */;

CREATE TABLE wild_totals (
    period  TEXT   NOT NULL,
    since   BIGINT NOT NULL,
    user_id BIGINT NOT NULL,
    points  BIGINT NOT NULL,
    crowns  BIGINT NOT NULL,
    PRIMARY KEY (period, since, user_id)
) /* WITHOUT ROWID */;
CREATE INDEX wild_totals_user ON wild_totals (user_id);

-- Where any game but a classic daily was shared.
CREATE TABLE game_shares (
    user_id        BIGINT NOT NULL,
    game_id        BIGINT NOT NULL,
    channel_id     BIGINT NOT NULL,
    interaction_id BIGINT NOT NULL,
    PRIMARY KEY (user_id, game_id, channel_id)
) /* WITHOUT ROWID */;

-- Glicko-2's three numbers are in millionths.
CREATE TABLE ratings (
    user_id      BIGINT PRIMARY KEY,
    rating       BIGINT NOT NULL DEFAULT 0,
    deviation    BIGINT NOT NULL DEFAULT 0,
    volatility   BIGINT NOT NULL DEFAULT 0,
    boards       BIGINT NOT NULL DEFAULT 0,
    wins         BIGINT NOT NULL DEFAULT 0,
    rated_at     BIGINT NOT NULL DEFAULT 0,
    open_game_id BIGINT NOT NULL DEFAULT 0 -- the board that awaits its verdict
) /* WITHOUT ROWID */;

-- Each verdict with its board's features, from which the boards' formula can be refitted.
CREATE TABLE rated_boards (
    user_id       BIGINT NOT NULL,
    game_id       BIGINT NOT NULL,
    variant       TEXT   NOT NULL,
    par           BIGINT NOT NULL,
    laps          BIGINT NOT NULL,
    clues         BIGINT NOT NULL,
    board_rating  BIGINT NOT NULL,
    rating_before BIGINT NOT NULL,
    rating_after  BIGINT NOT NULL,
    won           BIGINT NOT NULL,
    rated_at      BIGINT NOT NULL,
    PRIMARY KEY (user_id, game_id)
) /* WITHOUT ROWID */;

CREATE TABLE sprints (
    user_id    BIGINT NOT NULL,
    variant    TEXT   NOT NULL,
    started_at BIGINT NOT NULL,
    game_id    BIGINT NOT NULL,
    solved     BIGINT NOT NULL,
    PRIMARY KEY (user_id, variant, started_at, game_id)
) /* WITHOUT ROWID */;
