-- Earlier formats counted a server as left even while it was in use. Each gets its full time again.
UPDATE servers SET left_at = 0 WHERE left_at <> 0;
