-- A league is a group's, under the group's id, or a person's own, under minus the person's id. A person's
-- own counts the matches by invitation in which they have played. `figures` and `meetings` take the same ids.
--
-- Columns that name a match or a table declare no reference where it would have no index, since deleting a
-- solo game would then scan them.

CREATE INDEX figures_by_league ON figures (chat_id);
CREATE INDEX meetings_by_league ON meetings (chat_id);

DROP TABLE standings;
CREATE TABLE standings (
    league    INTEGER NOT NULL,
    -- 20260306 for a day and 202603 for a month, in the bot's time zone, or 0 for all time
    period    INTEGER NOT NULL,
    person_id INTEGER NOT NULL REFERENCES people,
    -- The sum of each match's score times its tricks.
    points    REAL NOT NULL,
    tricks    INTEGER NOT NULL,
    matches   INTEGER NOT NULL,
    PRIMARY KEY (league, period, person_id)
) STRICT, WITHOUT ROWID;

DROP TABLE ratings;
CREATE TABLE ratings (
    league    INTEGER NOT NULL,
    person_id INTEGER NOT NULL REFERENCES people,
    rating    REAL NOT NULL,
    tricks    INTEGER NOT NULL,
    matches   INTEGER NOT NULL,
    PRIMARY KEY (league, person_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX ratings_by_person ON ratings (person_id, matches DESC);

-- A person's rating after each of their matches, numbered from 1.
CREATE TABLE rating_history (
    league    INTEGER NOT NULL,
    person_id INTEGER NOT NULL REFERENCES people,
    number    INTEGER NOT NULL,
    rating    INTEGER NOT NULL,
    PRIMARY KEY (league, person_id, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE records (
    league    INTEGER NOT NULL,
    -- As JSON (`Feat`).
    feat      TEXT NOT NULL,
    person_id INTEGER NOT NULL REFERENCES people,
    value     INTEGER NOT NULL,
    PRIMARY KEY (league, feat)
) STRICT, WITHOUT ROWID;

-- What each match has changed in a league, as JSON (`News`).
CREATE TABLE league_news (
    league   INTEGER NOT NULL,
    match_id INTEGER NOT NULL,
    month    INTEGER NOT NULL,
    news     TEXT NOT NULL,
    PRIMARY KEY (league, match_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX league_news_by_month ON league_news (league, month);

-- The ended matches that the leagues still lack. A start adds them in this order.
CREATE TABLE uncounted (
    ended_at INTEGER NOT NULL,
    match_id INTEGER NOT NULL,
    PRIMARY KEY (ended_at, match_id)
) STRICT, WITHOUT ROWID;
INSERT INTO uncounted
SELECT ended_at, match_id FROM match_results JOIN tables ON tables.id = match_id
WHERE seat = 0 AND tables.person_id IS NULL;

-- A group's players: who has sat in a match there or asked there for the deal of the day, until they leave.
CREATE TABLE players (
    chat_id   INTEGER NOT NULL REFERENCES chats,
    person_id INTEGER NOT NULL REFERENCES people,
    PRIMARY KEY (chat_id, person_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX players_by_person ON players (person_id);
-- Earlier versions did not note who left a group, so only the last 30 days' players are taken to be there.
INSERT INTO players
SELECT DISTINCT chat_id, person_id FROM match_results JOIN people ON id = person_id
WHERE chat_id IS NOT NULL AND telegram_id IS NOT NULL AND NOT left_group
  AND ended_at > (SELECT max(ended_at) FROM matches) - 30 * 24 * 3600000
UNION SELECT chat_id, guests.person_id FROM guests JOIN tables ON id = table_id
WHERE chat_id IS NOT NULL AND phase = 'playing';

-- The day whose deal a solo table plays, written as in `standings`. Its match has the kind 'daily'.
ALTER TABLE tables ADD COLUMN daily INTEGER;

-- Each day's cards, drawn when somebody first asks for them. The columns are those of `matches`.
CREATE TABLE daily_deals (
    day          INTEGER PRIMARY KEY,
    first_dealer INTEGER NOT NULL,
    salt         BLOB NOT NULL,
    deals        TEXT NOT NULL,
    -- What the expert made of the player's seat, as JSON (a list of `DailyRound`).
    expert       TEXT NOT NULL
) STRICT;

-- A person's one try, from its deal on. The last three columns are NULL until it is played out.
CREATE TABLE daily_entries (
    person_id INTEGER NOT NULL REFERENCES people,
    day       INTEGER NOT NULL REFERENCES daily_deals,
    table_id  INTEGER NOT NULL,
    total     INTEGER,
    -- As `daily_deals.expert`.
    rounds    TEXT,
    -- How many days in a row they have finished, up to this one.
    streak    INTEGER,
    PRIMARY KEY (person_id, day)
) STRICT, WITHOUT ROWID;
CREATE INDEX daily_entries_by_total ON daily_entries (day, total);

-- Running sums of the tries that were played out.
CREATE TABLE daily_bids (
    day      INTEGER NOT NULL,
    round    INTEGER NOT NULL,
    bid      INTEGER NOT NULL,
    entrants INTEGER NOT NULL,
    points   INTEGER NOT NULL,
    PRIMARY KEY (day, round, bid)
) STRICT, WITHOUT ROWID;

-- The accounts that had their try before they were erased. Rows go as the day ends.
CREATE TABLE erased_entries (
    day     INTEGER NOT NULL,
    -- The SHA-256 of the day and the Telegram id.
    account BLOB NOT NULL,
    PRIMARY KEY (day, account)
) STRICT, WITHOUT ROWID;

-- Who has asked for a reminder of the deal of the day, and the last day for which it was dealt with.
CREATE TABLE reminders (
    person_id INTEGER PRIMARY KEY REFERENCES people,
    last_day  INTEGER NOT NULL
) STRICT;
CREATE INDEX reminders_by_day ON reminders (last_day);
