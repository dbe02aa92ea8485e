-- A race may be one round of a match, whose id is that of its first round.
ALTER TABLE races ADD COLUMN match_id BIGINT NOT NULL DEFAULT 0;
ALTER TABLE races ADD COLUMN round BIGINT NOT NULL DEFAULT 0;
ALTER TABLE races ADD COLUMN rounds BIGINT NOT NULL DEFAULT 0;
ALTER TABLE races ADD COLUMN opener_id BIGINT NOT NULL DEFAULT 0; -- the interaction that began a later round
ALTER TABLE races ADD COLUMN settled BIGINT NOT NULL DEFAULT 0;   -- it has closed, and its places are stored
CREATE INDEX races_unsettled ON races (join_ends_at) WHERE settled = 0;

-- The place of each racer who solved. It outlives the race.
CREATE TABLE race_places (
    user_id  BIGINT NOT NULL,
    race_id  BIGINT NOT NULL,
    match_id BIGINT NOT NULL,
    round    BIGINT NOT NULL,
    place    BIGINT NOT NULL,
    PRIMARY KEY (user_id, race_id)
) /* WITHOUT ROWID */;
CREATE INDEX race_places_match ON race_places (match_id) WHERE match_id <> 0;
