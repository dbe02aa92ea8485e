-- When a post or reminder that may have arrived was first sent, and how often it has been sent again unseen.
ALTER TABLE servers ADD COLUMN post_doubted_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE servers ADD COLUMN post_repeats BIGINT NOT NULL DEFAULT 0;
ALTER TABLE reminders ADD COLUMN doubted_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE reminders ADD COLUMN repeats BIGINT NOT NULL DEFAULT 0;

-- A message is behind if it needs an edit whatever the time is. With these two
-- indexes, looking for the messages that are due reads none of the others.
ALTER TABLE live_messages ADD COLUMN behind BIGINT NOT NULL DEFAULT 0;
UPDATE live_messages SET behind = 1 WHERE token <> '' AND (revision = -1
    OR topic = 'race' AND NOT EXISTS (SELECT 1 FROM races WHERE id = subject_id AND races.revision = live_messages.revision));
DROP INDEX live_messages_reachable;
CREATE INDEX live_messages_behind ON live_messages (topic) WHERE token <> '' AND behind = 1;
CREATE INDEX live_messages_changing ON live_messages (topic, changes_at) WHERE token <> '';

-- Joining had ended when the race was last looked at, and somebody was still playing.
-- It cannot close before its next revision, which clears this flag.
ALTER TABLE races ADD COLUMN awaits_racers BIGINT NOT NULL DEFAULT 0;
CREATE INDEX races_closable ON races (join_ends_at) WHERE settled = 0 AND awaits_racers = 0;

-- What the clock said at each of the latest runs of retention.
CREATE TABLE retention_runs (
    seq    BIGINT PRIMARY KEY,
    ran_at BIGINT NOT NULL
) /* WITHOUT ROWID */;
