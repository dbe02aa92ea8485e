-- The messages that are kept up to date. Race cards move here.
CREATE TABLE live_messages (
    topic      TEXT   NOT NULL, -- game or race
    subject_id BIGINT NOT NULL,
    revision   BIGINT NOT NULL DEFAULT 0,  -- that the message shows, or -1 if that is in doubt
    changes_at BIGINT NOT NULL DEFAULT 0,  -- when the clock alone outdates it
    locale     TEXT   NOT NULL DEFAULT '',
    token      TEXT   NOT NULL DEFAULT '', -- secret; emptied after the last edit
    message_id TEXT   NOT NULL DEFAULT '',
    rested_at  BIGINT NOT NULL DEFAULT 0,  -- no edit begins before this
    PRIMARY KEY (topic, subject_id)
) /* WITHOUT ROWID */;
CREATE INDEX live_messages_reachable ON live_messages (topic) WHERE token <> '';

INSERT INTO live_messages (topic, subject_id, revision, changes_at, locale, token, message_id, rested_at)
SELECT 'race', id, drawn_revision,
    CASE WHEN drawn_at < join_ends_at THEN join_ends_at ELSE join_ends_at + 60000000 END,
    locale, card_token, card_message, next_draw_at
FROM races WHERE card_token <> '';

DROP INDEX races_live;
ALTER TABLE races DROP COLUMN card_token;
ALTER TABLE races DROP COLUMN card_message;
ALTER TABLE races DROP COLUMN drawn_revision;
ALTER TABLE races DROP COLUMN drawn_at;
ALTER TABLE races DROP COLUMN next_draw_at;

-- Finds the games that the clock ends.
CREATE INDEX games_deadline ON games (mode, deadline_at) WHERE ended = 0 AND deadline_at <> 0;
