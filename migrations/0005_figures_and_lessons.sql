-- Whether its players were shown the commitment to its deals at the start. A lesson has none.
ALTER TABLE matches ADD COLUMN committed INTEGER NOT NULL DEFAULT 0;
-- Whether it hosts the lesson, whose match has the kind 'lesson' and no row in `match_results`.
ALTER TABLE tables ADD COLUMN lesson INTEGER NOT NULL DEFAULT 0;

-- The seat's exact bids.
ALTER TABLE match_results ADD COLUMN exact INTEGER NOT NULL DEFAULT 0;
UPDATE match_results SET exact = (
    SELECT count(*) FROM round_results
    WHERE match_id = match_results.match_id AND seat = match_results.seat AND bid = taken
);
-- The part of the seat's last holder in the end of the match: stayed, stopped or away.
ALTER TABLE match_results ADD COLUMN parting TEXT NOT NULL DEFAULT 'stayed';
DROP INDEX match_results_by_person;

-- The ended matches in which a person has held a seat, in the order of their history.
CREATE TABLE appearances (
    person_id INTEGER NOT NULL REFERENCES people,
    ended_at  INTEGER NOT NULL,
    match_id  INTEGER NOT NULL REFERENCES matches,
    PRIMARY KEY (person_id, ended_at, match_id)
) STRICT, WITHOUT ROWID;
INSERT INTO appearances
SELECT DISTINCT seat_holders.person_id, ended_at, match_id
FROM seat_holders JOIN match_results USING (match_id, seat)
WHERE seat_holders.person_id IS NOT NULL;
DROP INDEX seat_holders_by_person;

-- The four tables below are running sums of the results, added to as each match ends. Where a sum is kept
-- for all of a person's chats together as well, that row has the chat_id 0.

CREATE TABLE figures (
    person_id  INTEGER NOT NULL REFERENCES people,
    chat_id    INTEGER NOT NULL,
    -- people, or the level of the computers that the person played alone
    opposition TEXT NOT NULL,
    -- As JSON (`Figures`).
    figures    TEXT NOT NULL,
    PRIMARY KEY (person_id, chat_id, opposition)
) STRICT, WITHOUT ROWID;

-- How a person has fared against each rival.
CREATE TABLE meetings (
    person_id INTEGER NOT NULL REFERENCES people,
    chat_id   INTEGER NOT NULL,
    rival_id  INTEGER NOT NULL REFERENCES people,
    met       INTEGER NOT NULL,
    won       INTEGER NOT NULL,
    lost      INTEGER NOT NULL,
    PRIMARY KEY (person_id, chat_id, rival_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX meetings_by_number ON meetings (person_id, chat_id, met DESC);

CREATE TABLE standings (
    chat_id   INTEGER NOT NULL REFERENCES chats,
    -- 202603 for March 2026 in the bot's time zone, or 0 for all time
    month     INTEGER NOT NULL,
    person_id INTEGER NOT NULL REFERENCES people,
    points    INTEGER NOT NULL,
    matches   INTEGER NOT NULL,
    PRIMARY KEY (chat_id, month, person_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX standings_by_points ON standings (chat_id, month, points DESC, matches);

-- Glicko-2, within one group.
CREATE TABLE ratings (
    chat_id    INTEGER NOT NULL REFERENCES chats,
    person_id  INTEGER NOT NULL REFERENCES people,
    rating     REAL NOT NULL,
    deviation  REAL NOT NULL,
    volatility REAL NOT NULL,
    matches    INTEGER NOT NULL,
    PRIMARY KEY (chat_id, person_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX ratings_by_rating ON ratings (chat_id, rating DESC);
CREATE INDEX ratings_by_person ON ratings (person_id, matches DESC);

-- The ended matches that those sums still lack. The bot adds them in this order as it starts.
CREATE TABLE uncounted (
    ended_at INTEGER NOT NULL,
    match_id INTEGER NOT NULL REFERENCES matches,
    PRIMARY KEY (ended_at, match_id)
) STRICT, WITHOUT ROWID;
INSERT INTO uncounted SELECT ended_at, match_id FROM match_results WHERE seat = 0;
