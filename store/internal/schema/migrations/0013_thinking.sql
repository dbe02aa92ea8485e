-- The numbers of the keys that the player has crossed out, with spaces between.
ALTER TABLE games ADD COLUMN crossed TEXT NOT NULL DEFAULT '';

-- Whoever has solved a game is no longer told the rule in every game.
INSERT INTO progress (user_id, track, item)
SELECT user_id, 'first_solve', 1 FROM (
    SELECT user_id FROM progress
    UNION SELECT user_id FROM players WHERE solved > 0
    UNION SELECT user_id FROM wild_players WHERE solved > 0
    UNION SELECT user_id FROM ratings WHERE wins > 0
    UNION SELECT user_id FROM sprints WHERE solved > 0
    UNION SELECT user_id FROM race_places
    UNION SELECT owner_id FROM games
    WHERE mode IN ('practice', 'coop', 'ladder') AND owner_id <> 0 AND ended = 1 AND log NOT LIKE '%g' AND LENGTH(log) < 250
) AS solvers;
