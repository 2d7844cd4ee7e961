-- Times are Unix milliseconds. Seats are 0 to 2 in playing order. Rounds count from 1, moves from 0.

-- The only place that holds a person's Telegram id and name. Both are NULL for an erased person.
CREATE TABLE people (
    id                INTEGER PRIMARY KEY,
    telegram_id       INTEGER UNIQUE,
    name              TEXT,
    -- The language that Telegram's language code maps to; NULL if it has given none.
    telegram_language TEXT,
    -- Whether the bot expects a direct message to arrive.
    reachable         INTEGER NOT NULL DEFAULT 0
) STRICT;

-- Groups. A private chat is its person, and has no row here.
CREATE TABLE chats (
    id          INTEGER PRIMARY KEY,
    telegram_id INTEGER NOT NULL UNIQUE,
    title       TEXT NOT NULL,
    -- NULL while only anonymous senders have used the bot there.
    language    TEXT
) STRICT;

-- A table stands in a group (and topic) or in one person's private chat, and hosts one match.
CREATE TABLE tables (
    id             INTEGER PRIMARY KEY,
    chat_id        INTEGER REFERENCES chats,
    topic          INTEGER,
    person_id      INTEGER REFERENCES people,
    -- lobby, closed (a lobby that was never dealt), playing or over
    phase          TEXT NOT NULL,
    -- As in a match record.
    rules          TEXT NOT NULL,
    -- In a lobby, who has asked to start with computers in the empty seats.
    begun_by       INTEGER REFERENCES people,
    rematch_of     INTEGER REFERENCES matches,
    wake_at        INTEGER,
    -- Counts changes. Up to `settled`, everything that they called for has been done.
    version        INTEGER NOT NULL,
    settled        INTEGER NOT NULL DEFAULT 0,
    opened_at      INTEGER NOT NULL,
    changed_at     INTEGER NOT NULL,
    CHECK ((chat_id IS NULL) <> (person_id IS NULL))
) STRICT;
CREATE INDEX tables_open ON tables (chat_id, topic) WHERE phase NOT IN ('closed', 'over');
CREATE INDEX tables_waking ON tables (wake_at) WHERE wake_at IS NOT NULL;
CREATE INDEX tables_unsettled ON tables (id) WHERE settled < version;

-- The people at each open table. Rows go when the table closes.
CREATE TABLE guests (
    table_id      INTEGER NOT NULL REFERENCES tables,
    position      INTEGER NOT NULL,
    person_id     INTEGER NOT NULL REFERENCES people,
    -- expected (a first direct message is on its way), waiting or ready
    presence      TEXT NOT NULL,
    waiting_until INTEGER,
    PRIMARY KEY (table_id, position)
) STRICT, WITHOUT ROWID;
CREATE INDEX guests_by_person ON guests (person_id);

-- A match has its table's id. Its position is found by replaying `moves` over `deals`.
CREATE TABLE matches (
    id           INTEGER PRIMARY KEY REFERENCES tables,
    -- group or solo
    kind         TEXT NOT NULL,
    -- playing, finished or stopped
    status       TEXT NOT NULL,
    rules        TEXT NOT NULL,
    first_dealer INTEGER NOT NULL,
    salt         BLOB NOT NULL,
    -- A line for each round: three hands by seat, parted by "|".
    deals        TEXT NOT NULL,
    -- Who took the last trick of a finished match, and so deals a rematch.
    last_taker   INTEGER,
    started_at   INTEGER NOT NULL,
    ended_at     INTEGER
) STRICT;

-- Who holds a seat from a move on: a person, or the table's first (0) or second (1) computer.
CREATE TABLE seat_holders (
    match_id  INTEGER NOT NULL REFERENCES matches,
    seat      INTEGER NOT NULL,
    from_move INTEGER NOT NULL,
    person_id INTEGER REFERENCES people,
    computer  INTEGER,
    PRIMARY KEY (match_id, seat, from_move),
    CHECK ((person_id IS NULL) <> (computer IS NULL))
) STRICT, WITHOUT ROWID;

-- Append-only.
CREATE TABLE moves (
    match_id INTEGER NOT NULL REFERENCES matches,
    number   INTEGER NOT NULL,
    seat     INTEGER NOT NULL,
    -- A bid's number, or a play as in a match record.
    choice   TEXT NOT NULL,
    -- person, computer, or rules (a forced card)
    author   TEXT NOT NULL,
    made_at  INTEGER NOT NULL,
    PRIMARY KEY (match_id, number)
) STRICT, WITHOUT ROWID;

CREATE TABLE round_results (
    match_id  INTEGER NOT NULL REFERENCES matches,
    round     INTEGER NOT NULL,
    seat      INTEGER NOT NULL,
    hand_size INTEGER NOT NULL,
    bid       INTEGER NOT NULL,
    taken     INTEGER NOT NULL,
    points    INTEGER NOT NULL,
    PRIMARY KEY (match_id, round, seat)
) STRICT, WITHOUT ROWID;

-- Written when a match ends with a round or more played. The chat and time repeat the match's, so
-- that a history is read from an index.
CREATE TABLE match_results (
    match_id  INTEGER NOT NULL REFERENCES matches,
    seat      INTEGER NOT NULL,
    person_id INTEGER REFERENCES people,
    chat_id   INTEGER REFERENCES chats,
    total     INTEGER NOT NULL,
    -- NULL if the match was stopped.
    place     INTEGER,
    ended_at  INTEGER NOT NULL,
    PRIMARY KEY (match_id, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX match_results_by_person ON match_results (person_id, ended_at) WHERE person_id IS NOT NULL;
CREATE INDEX match_results_by_chat ON match_results (chat_id, ended_at) WHERE chat_id IS NOT NULL;

-- Messages still owed, as JSON data rather than text. A row goes once its message has been sent.
CREATE TABLE posts (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id INTEGER NOT NULL REFERENCES tables,
    post     TEXT NOT NULL
) STRICT;

-- The Telegram message that shows each screen of a table.
CREATE TABLE messages (
    table_id    INTEGER NOT NULL REFERENCES tables,
    -- lobby, round or hand
    screen      TEXT NOT NULL,
    -- 0, the round's number, or the id of the hand's person
    number      INTEGER NOT NULL,
    telegram_id INTEGER NOT NULL,
    PRIMARY KEY (table_id, screen, number)
) STRICT, WITHOUT ROWID;
