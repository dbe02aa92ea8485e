-- When each task is next looked at for one server, or for one player's reminder.
CREATE TABLE duties (
    task          TEXT   NOT NULL,
    subject_id    BIGINT NOT NULL,
    due_at        BIGINT NOT NULL,
    held          BIGINT NOT NULL DEFAULT 0,
    marked        BIGINT NOT NULL DEFAULT 0,
    failing_since BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (task, subject_id)
) /* WITHOUT ROWID */;
CREATE INDEX duties_due ON duties (task, due_at);

-- One table holds a server's settings and what the bot has done there.
CREATE TABLE new_servers (
    guild_id        BIGINT PRIMARY KEY,
    zone            TEXT   NOT NULL DEFAULT '',
    left_at         BIGINT NOT NULL DEFAULT 0,
    post_channel_id BIGINT NOT NULL DEFAULT 0,
    post_time       BIGINT NOT NULL DEFAULT 0,
    post_locale     TEXT   NOT NULL DEFAULT '',
    post_role_id    BIGINT NOT NULL DEFAULT 0,
    post_due_at     BIGINT NOT NULL DEFAULT 0,
    post_last       BIGINT NOT NULL DEFAULT 0,
    post_tried_at   BIGINT NOT NULL DEFAULT 0,
    post_failure    TEXT   NOT NULL DEFAULT '',
    post_failed_at  BIGINT NOT NULL DEFAULT 0,
    was_on          BIGINT NOT NULL DEFAULT 0,
    in_thread       BIGINT NOT NULL DEFAULT 0,
    opens_thread    BIGINT NOT NULL DEFAULT 0,
    sent_day        BIGINT NOT NULL DEFAULT 0,
    sent_previous   BIGINT NOT NULL DEFAULT 0,
    sent_channel_id BIGINT NOT NULL DEFAULT 0,
    sent_message_id BIGINT NOT NULL DEFAULT 0,
    thread_owed     BIGINT NOT NULL DEFAULT 0,
    edit_failure    TEXT   NOT NULL DEFAULT '',
    thread_failure  TEXT   NOT NULL DEFAULT '',
    role_id         BIGINT NOT NULL DEFAULT 0,
    role_week       BIGINT NOT NULL DEFAULT 0,
    role_failure    TEXT   NOT NULL DEFAULT '',
    role_from       BIGINT NOT NULL DEFAULT 0,
    role_abandoned  BIGINT NOT NULL DEFAULT 0,
    sent_digest     BIGINT NOT NULL DEFAULT 0,
    counted_at      BIGINT NOT NULL DEFAULT 0,
    restored        BIGINT NOT NULL DEFAULT 0
) /* WITHOUT ROWID */;

-- A post that was paused is due again. One that was claimed and not settled is owed, and may have arrived.
INSERT INTO new_servers
SELECT s.guild_id, zone, left_at, post_channel_id, post_time, post_locale, post_role_id,
    CASE WHEN post_channel_id = 0 THEN 0 WHEN post_claimed_at <> 0 THEN post_claimed_at WHEN post_due_at = 0 THEN post_failed_at + 1 ELSE post_due_at END,
    CASE WHEN post_claimed_at <> 0 THEN post_claimed - 1 ELSE post_claimed END,
    CASE WHEN post_doubted_at > post_claimed_at THEN post_doubted_at ELSE post_claimed_at END,
    CASE post_failure WHEN 'unsent' THEN 'passing' WHEN 'unconfirmed' THEN '' WHEN 'rejected' THEN 'refused'
        WHEN 'channel_gone' THEN 'gone' WHEN 'no_permission' THEN 'denied' WHEN 'archived' THEN 'locked' ELSE post_failure END,
    post_failed_at,
    CASE WHEN post_channel_id <> 0 OR post_claimed <> 0 THEN 1 ELSE COALESCE(was_on, 0) END,
    COALESCE(in_thread, 0), COALESCE(opens_thread, 0),
    COALESCE(CASE WHEN post_claimed_at <> 0 AND sent_day = post_claimed THEN sent_previous ELSE sent_day END, 0),
    COALESCE(sent_previous, 0), COALESCE(channel_id, 0), COALESCE(message_id, 0), COALESCE(thread_owed, 0),
    COALESCE(count_trouble, ''), COALESCE(thread_trouble, ''),
    COALESCE(role_id, 0), COALESCE(role_week, 0), COALESCE(role_trouble, ''), 0, 0, 0, 0, 0
FROM servers s LEFT JOIN server_news n ON n.guild_id = s.guild_id;

DROP TABLE servers;
DROP TABLE server_news;
ALTER TABLE new_servers RENAME TO servers;

ALTER TABLE reminders RENAME COLUMN claimed TO last;
ALTER TABLE reminders RENAME COLUMN doubted_at TO tried_at;
ALTER TABLE reminders DROP COLUMN repeats;
ALTER TABLE reminders ADD COLUMN restored BIGINT NOT NULL DEFAULT 0;

ALTER TABLE role_grants ADD COLUMN refused_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE tallies DROP COLUMN revision;
ALTER TABLE leases DROP COLUMN taken_at;
DROP TABLE retention_runs;
DELETE FROM leases;

INSERT INTO duties (task, subject_id, due_at)
SELECT 'post', guild_id, post_due_at FROM servers WHERE post_due_at <> 0
UNION ALL SELECT 'reminder', user_id, due_at FROM reminders WHERE due_at <> 0
UNION ALL SELECT 'names', guild_id, 1 FROM servers WHERE sent_message_id <> 0
UNION ALL SELECT 'thread', guild_id, 1 FROM servers WHERE thread_owed = 1
UNION ALL SELECT 'role', guild_id, 1 FROM servers WHERE role_id <> 0 OR guild_id IN (SELECT guild_id FROM role_grants)
UNION ALL SELECT DISTINCT 'members', guild_id, 1 FROM members WHERE check_due_at <> 0;
