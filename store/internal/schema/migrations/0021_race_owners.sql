-- A player's races are looked up to resume them, and to export or delete them.
CREATE INDEX races_owner ON races (owner_id);
