-- Every column is BIGINT or TEXT and none is NULL, which both engines treat
-- alike. Times are microseconds since 1970, flags are 0 or 1, and 0 means none.
-- SQLite removes the comment marks around WITHOUT ROWID.

CREATE TABLE players (
    user_id     BIGINT PRIMARY KEY,
    zone        TEXT   NOT NULL DEFAULT '',
    unlisted    BIGINT NOT NULL DEFAULT 0,
    opened      BIGINT NOT NULL DEFAULT 0,
    earliest    BIGINT NOT NULL DEFAULT 0,
    -- The rest sums up the player's results, as of the puzzle "through".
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
    recent      TEXT   NOT NULL DEFAULT ''  -- a letter for each of the last 28 days
) /* WITHOUT ROWID */;
CREATE INDEX players_unlisted ON players (user_id) WHERE unlisted = 1;

CREATE TABLE servers (
    guild_id        BIGINT PRIMARY KEY,
    zone            TEXT   NOT NULL DEFAULT '',
    left_at         BIGINT NOT NULL DEFAULT 0,
    post_channel_id BIGINT NOT NULL DEFAULT 0,
    post_time       BIGINT NOT NULL DEFAULT 0,
    post_locale     TEXT   NOT NULL DEFAULT '',
    post_due_at     BIGINT NOT NULL DEFAULT 0,
    post_claimed    BIGINT NOT NULL DEFAULT 0,
    post_claimed_at BIGINT NOT NULL DEFAULT 0,
    post_failure    TEXT   NOT NULL DEFAULT '',
    post_failed_at  BIGINT NOT NULL DEFAULT 0
) /* WITHOUT ROWID */;
CREATE INDEX servers_due ON servers (post_due_at);

CREATE TABLE members (
    guild_id BIGINT NOT NULL,
    user_id  BIGINT NOT NULL,
    name     TEXT   NOT NULL,
    PRIMARY KEY (guild_id, user_id)
) /* WITHOUT ROWID */;
CREATE INDEX members_user ON members (user_id);

CREATE TABLE games (
    id          BIGINT PRIMARY KEY,
    owner_id    BIGINT NOT NULL,
    guild_id    BIGINT NOT NULL,
    channel_id  BIGINT NOT NULL,
    locale      TEXT   NOT NULL,
    started_at  BIGINT NOT NULL,
    mode        TEXT   NOT NULL,
    board       BIGINT NOT NULL,
    difficulty  TEXT   NOT NULL,
    puzzle      BIGINT NOT NULL,
    lesson      BIGINT NOT NULL,
    race_id     BIGINT NOT NULL,
    first_game  BIGINT NOT NULL,
    deadline_at BIGINT NOT NULL,
    log         TEXT   NOT NULL,
    acted_at    BIGINT NOT NULL,
    ended       BIGINT NOT NULL DEFAULT 0,
    ranked      BIGINT NOT NULL DEFAULT 0 -- it gave a result, and so is kept
) /* WITHOUT ROWID */;
CREATE INDEX games_owner ON games (owner_id, ended);
CREATE UNIQUE INDEX games_daily ON games (owner_id, puzzle) WHERE mode = 'daily';
CREATE INDEX games_race ON games (race_id) WHERE race_id <> 0;
CREATE INDEX games_unranked ON games (started_at) WHERE ranked = 0;

-- One row for each character of a game's log, so that an interaction counts once.
CREATE TABLE steps (
    game_id        BIGINT NOT NULL REFERENCES games (id) ON DELETE CASCADE,
    interaction_id BIGINT NOT NULL,
    seq            BIGINT NOT NULL,
    user_id        BIGINT NOT NULL, -- the author, in co-op only
    made_at        BIGINT NOT NULL,
    PRIMARY KEY (game_id, interaction_id)
) /* WITHOUT ROWID */;
CREATE INDEX steps_author ON steps (user_id) WHERE user_id <> 0;

CREATE TABLE results (
    user_id BIGINT NOT NULL,
    puzzle  BIGINT NOT NULL,
    par     BIGINT NOT NULL,
    score   BIGINT NOT NULL,
    solved  BIGINT NOT NULL,
    PRIMARY KEY (user_id, puzzle)
) /* WITHOUT ROWID */;

-- Solves summed by period, so that a leaderboard never reads the history.
CREATE TABLE totals (
    period  TEXT   NOT NULL, -- today, week, month or all
    since   BIGINT NOT NULL, -- its first puzzle
    user_id BIGINT NOT NULL,
    points  BIGINT NOT NULL,
    crowns  BIGINT NOT NULL,
    PRIMARY KEY (period, since, user_id)
) /* WITHOUT ROWID */;
CREATE INDEX totals_user ON totals (user_id);

CREATE TABLE shares (
    user_id        BIGINT NOT NULL,
    puzzle         BIGINT NOT NULL,
    channel_id     BIGINT NOT NULL,
    interaction_id BIGINT NOT NULL,
    PRIMARY KEY (user_id, puzzle, channel_id)
) /* WITHOUT ROWID */;

CREATE TABLE races (
    id             BIGINT PRIMARY KEY,
    owner_id       BIGINT NOT NULL,
    guild_id       BIGINT NOT NULL,
    channel_id     BIGINT NOT NULL,
    locale         TEXT   NOT NULL,
    started_at     BIGINT NOT NULL,
    board          BIGINT NOT NULL,
    difficulty     TEXT   NOT NULL,
    join_ends_at   BIGINT NOT NULL,
    revision       BIGINT NOT NULL,
    card_token     TEXT   NOT NULL, -- secret; emptied after the closing edit
    card_message   TEXT   NOT NULL,
    drawn_revision BIGINT NOT NULL,
    drawn_at       BIGINT NOT NULL,
    next_draw_at   BIGINT NOT NULL
) /* WITHOUT ROWID */;
CREATE INDEX races_live ON races (next_draw_at) WHERE card_token <> '';

-- The servers in which commands are registered for development.
CREATE TABLE development_servers (
    application_id BIGINT PRIMARY KEY,
    guild_id       BIGINT NOT NULL
) /* WITHOUT ROWID */;

-- Which process does a timed job at present.
CREATE TABLE leases (
    job        TEXT   PRIMARY KEY,
    holder     TEXT   NOT NULL,
    expires_at BIGINT NOT NULL
) /* WITHOUT ROWID */;
