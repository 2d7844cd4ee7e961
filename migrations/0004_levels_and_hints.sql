-- Of its computer seats: easy, normal or expert. NULL if it has not changed since before there were levels.
ALTER TABLE tables ADD COLUMN level TEXT;
-- Whether its player has been given a hint.
ALTER TABLE matches ADD COLUMN hinted INTEGER NOT NULL DEFAULT 0;
