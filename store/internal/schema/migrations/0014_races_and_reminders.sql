-- How many players joined a race, including any who have deleted their data since.
ALTER TABLE races ADD COLUMN joined BIGINT NOT NULL DEFAULT 0;
UPDATE races SET joined = (SELECT COUNT(*) FROM games WHERE race_id = races.id AND race_id <> 0);

-- A first place is a win only if somebody else took part. Where the race is gone, the win stands.
ALTER TABLE race_places ADD COLUMN alone BIGINT NOT NULL DEFAULT 0;
UPDATE race_places SET alone = 1 WHERE place = 1 AND race_id IN (SELECT id FROM races WHERE joined = 1);

-- How many reminders in a row Discord has refused without saying that the player's DMs are closed.
ALTER TABLE reminders ADD COLUMN refused BIGINT NOT NULL DEFAULT 0;
