-- SQLite passed over live_messages_behind and read every live message. This one index serves both searches.
DROP INDEX live_messages_behind;
DROP INDEX live_messages_changing;
CREATE INDEX live_messages_due ON live_messages (behind, changes_at) WHERE token <> '';
