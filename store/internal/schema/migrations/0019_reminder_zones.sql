-- These reminders were confirmed in UTC. Without a zone, the player's first daily would move them to a server's.
UPDATE players SET zone = 'UTC' WHERE zone = '' AND user_id IN (SELECT user_id FROM reminders WHERE due_at <> 0);
