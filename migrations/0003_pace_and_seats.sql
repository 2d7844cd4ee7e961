-- A chat's choices as JSON (`Settings`), or NULL if it has made none.
ALTER TABLE people ADD COLUMN settings TEXT;
ALTER TABLE chats ADD COLUMN settings TEXT;
-- Whether they have been sent the short rules, or have played without them.
ALTER TABLE people ADD COLUMN briefed INTEGER NOT NULL DEFAULT 0;
UPDATE people SET briefed = 1 WHERE id IN (SELECT person_id FROM seat_holders);
-- The private message that made their last typed move, which must not make a second.
ALTER TABLE people ADD COLUMN last_typed INTEGER;

-- The table's name within its group. NULL while it has been the only one there.
ALTER TABLE tables ADD COLUMN number INTEGER;
-- live or relaxed
ALTER TABLE tables ADD COLUMN pace TEXT NOT NULL DEFAULT 'live';
-- Of its messages in the group. NULL for the chat's own.
ALTER TABLE tables ADD COLUMN language TEXT;
-- In a lobby: when a person last did anything, and whether its settings are showing.
ALTER TABLE tables ADD COLUMN active_at INTEGER;
ALTER TABLE tables ADD COLUMN unfolded INTEGER NOT NULL DEFAULT 0;
-- Whether a closed lobby has closed by itself.
ALTER TABLE tables ADD COLUMN lapsed INTEGER NOT NULL DEFAULT 0;
-- In a match: the state of the turn, missed turns, a pause and a vote, as JSON (`Flow`).
ALTER TABLE tables ADD COLUMN flow TEXT;
UPDATE tables SET active_at = changed_at, wake_at = coalesce(wake_at, changed_at + 6 * 3600000)
WHERE phase = 'lobby';
-- A turn's clock starts when its hand is shown.
UPDATE tables SET settled = 0 WHERE phase = 'playing' AND chat_id IS NOT NULL;

-- A guest's presence may also be 'invited' (from the line) or 'asked' (whether they are still there).
-- `waiting_until` then says how long the seat is kept from others.
ALTER TABLE guests ADD COLUMN seen_at INTEGER NOT NULL DEFAULT 0;
UPDATE guests SET seen_at = (SELECT changed_at FROM tables WHERE id = table_id);

-- A seat can change hands twice between two moves, so a match numbers its holders in order.
-- A move's author may also be 'forced': a person's only legal card, played at their wish.
ALTER TABLE seat_holders RENAME TO first_holders;
CREATE TABLE seat_holders (
    match_id  INTEGER NOT NULL REFERENCES matches,
    number    INTEGER NOT NULL,
    seat      INTEGER NOT NULL,
    from_move INTEGER NOT NULL,
    person_id INTEGER REFERENCES people,
    computer  INTEGER,
    PRIMARY KEY (match_id, number),
    CHECK ((person_id IS NULL) <> (computer IS NULL))
) STRICT, WITHOUT ROWID;
INSERT INTO seat_holders
SELECT match_id, row_number() OVER (PARTITION BY match_id ORDER BY from_move, seat) - 1,
       seat, from_move, person_id, computer
FROM first_holders;
DROP TABLE first_holders;
CREATE INDEX seat_holders_by_person ON seat_holders (person_id) WHERE person_id IS NOT NULL;

-- Who waits for the next table in the place of one that was full, in the order of their ids.
CREATE TABLE line (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id  INTEGER NOT NULL REFERENCES tables,
    person_id INTEGER NOT NULL REFERENCES people
) STRICT;

-- In `messages`, the screen 'vote' is the group's vote, and 'pin' is the message that the bot has pinned.
-- `match_results` also lists a match that was stopped in its first round.
