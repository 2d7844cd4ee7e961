-- A table may now have neither a group nor one owner: several people who share no chat play at it, and its
-- match has the kind 'invitation'. SQLite cannot change a CHECK, so the table is made anew. Its rows are
-- back before the commit, which is when the references to them are checked.
PRAGMA defer_foreign_keys = ON;
CREATE TABLE old_tables AS SELECT * FROM tables;
DROP TABLE tables;

CREATE TABLE tables (
    id          INTEGER PRIMARY KEY,
    -- Its home: a group and its topic, the player of a solo game, or neither.
    chat_id     INTEGER REFERENCES chats,
    topic       INTEGER,
    person_id   INTEGER REFERENCES people,
    -- lobby, closed (never dealt, or damaged), playing or over
    phase       TEXT NOT NULL,
    -- As in a match record.
    rules       TEXT NOT NULL,
    -- In a lobby, who has asked to start with computers in the empty seats.
    begun_by    INTEGER REFERENCES people,
    rematch_of  INTEGER REFERENCES matches,
    wake_at     INTEGER,
    -- Counts changes. Up to `settled`, everything that they called for has been done.
    version     INTEGER NOT NULL,
    settled     INTEGER NOT NULL DEFAULT 0,
    opened_at   INTEGER NOT NULL,
    changed_at  INTEGER NOT NULL,
    -- Since when the bot may not write to its group or topic.
    cut_off_at  INTEGER,
    -- Its name within its group. NULL while it has been the only one there.
    number      INTEGER,
    -- live or relaxed
    pace        TEXT NOT NULL DEFAULT 'live',
    -- Of its messages in the group. NULL for the chat's own.
    language    TEXT,
    -- In a lobby: when a person last did anything, and whether its settings are showing.
    active_at   INTEGER,
    unfolded    INTEGER NOT NULL DEFAULT 0,
    -- Whether a closed lobby has closed by itself.
    lapsed      INTEGER NOT NULL DEFAULT 0,
    -- In a match: the turn, missed turns, a pause and a vote, as JSON (`TurnState`).
    flow        TEXT,
    -- Of its computer seats: easy, normal or expert.
    level       TEXT,
    lesson      INTEGER NOT NULL DEFAULT 0,
    -- Whether it has come from a backup, and has not yet been dealt afresh.
    restored    INTEGER NOT NULL DEFAULT 0,
    -- The group's copy of the channel post among whose comments its messages go.
    comments_on INTEGER,
    CHECK (chat_id IS NULL OR person_id IS NULL)
) STRICT;
INSERT INTO tables SELECT * FROM old_tables;
DROP TABLE old_tables;

CREATE INDEX tables_open ON tables (chat_id, topic) WHERE phase NOT IN ('closed', 'over');
CREATE INDEX tables_waking ON tables (wake_at) WHERE wake_at IS NOT NULL;
CREATE INDEX tables_unsettled ON tables (id) WHERE settled < version;
CREATE INDEX tables_cut_off ON tables (chat_id) WHERE cut_off_at IS NOT NULL;
CREATE INDEX tables_by_person ON tables (person_id) WHERE person_id IS NOT NULL;
CREATE INDEX tables_by_previous ON tables (rematch_of) WHERE rematch_of IS NOT NULL;

-- Every released version empties it as it starts.
DROP TABLE uncounted;
