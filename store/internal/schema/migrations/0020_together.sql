ALTER TABLE races ADD COLUMN challenge BIGINT NOT NULL DEFAULT 0;

ALTER TABLE games ADD COLUMN fresh BIGINT NOT NULL DEFAULT 0; -- the bot dealt the board, and its player had not seen it
ALTER TABLE games ADD COLUMN asked BIGINT NOT NULL DEFAULT 0; -- a co-op game that its owner posted to ask for help
ALTER TABLE games ADD COLUMN posted_by BIGINT NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN pressed_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN grouped BIGINT NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN run_from TEXT NOT NULL DEFAULT '';
ALTER TABLE games ADD COLUMN run_length BIGINT NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN run_saves BIGINT NOT NULL DEFAULT 0;
CREATE INDEX games_runs ON games (guild_id) WHERE ended = 0 AND run_from <> '';

-- When the co-op runs of a server or a group DM first reached each length.
CREATE TABLE records (
    guild_id BIGINT NOT NULL,
    variant  TEXT   NOT NULL,
    length   BIGINT NOT NULL,
    game_id  BIGINT NOT NULL,
    set_at   BIGINT NOT NULL,
    PRIMARY KEY (guild_id, variant, length)
) /* WITHOUT ROWID */;
