CREATE TABLE reminders (
    user_id     BIGINT PRIMARY KEY,
    channel_id  BIGINT NOT NULL, -- the bot's direct messages with the player
    time_of_day BIGINT NOT NULL,
    locale      TEXT   NOT NULL,
    due_at      BIGINT NOT NULL, -- 0 while off
    claimed     BIGINT NOT NULL, -- the latest puzzle whose reminder was sent, or may have been
    ignored     BIGINT NOT NULL,
    stopped     TEXT   NOT NULL  -- why the bot turned it off
) /* WITHOUT ROWID */;
CREATE INDEX reminders_due ON reminders (due_at);

ALTER TABLE servers ADD COLUMN post_role_id BIGINT NOT NULL DEFAULT 0;
