-- The interaction that made or repeated a game's last step, and whether its answer was lost.
ALTER TABLE games ADD COLUMN last_step_id BIGINT NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN unshown BIGINT NOT NULL DEFAULT 0;

-- A lease that was taken in the future was taken by a wrong clock.
ALTER TABLE leases ADD COLUMN taken_at BIGINT NOT NULL DEFAULT 0;
