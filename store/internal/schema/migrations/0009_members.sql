-- Either flag keeps a member off the server's leaderboards and posts.
ALTER TABLE members ADD COLUMN hidden BIGINT NOT NULL DEFAULT 0;
ALTER TABLE members ADD COLUMN departed BIGINT NOT NULL DEFAULT 0;

-- When Discord was last asked whether they are still there, and when it is to be asked, if at all.
ALTER TABLE members ADD COLUMN checked_at BIGINT NOT NULL DEFAULT 0;
ALTER TABLE members ADD COLUMN check_due_at BIGINT NOT NULL DEFAULT 0;
CREATE INDEX members_check_due ON members (check_due_at) WHERE check_due_at <> 0;

-- What sets members.hidden again for a player who deletes their data and returns.
CREATE TABLE hidden_marks (
    guild_id BIGINT NOT NULL,
    digest   TEXT   NOT NULL,
    PRIMARY KEY (guild_id, digest)
) /* WITHOUT ROWID */;
