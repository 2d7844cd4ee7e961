-- Whether an open table has come from a backup, and has not yet been dealt afresh.
ALTER TABLE tables ADD COLUMN restored INTEGER NOT NULL DEFAULT 0;
-- The group's copy of the channel post among whose comments the table's messages go.
ALTER TABLE tables ADD COLUMN comments_on INTEGER;
-- The topic of their private chat in which they last wrote or tapped, if that chat has topics.
ALTER TABLE people ADD COLUMN topic INTEGER;
-- Whether the figures count it as a win for the seat's last holder. NULL in older rows, which go by `place`.
ALTER TABLE match_results ADD COLUMN won INTEGER;

-- The accounts that held a seat in a match in play before they were erased, and so may take no other.
-- Rows go as the match ends.
CREATE TABLE erased_seats (
    match_id INTEGER NOT NULL REFERENCES matches,
    -- The SHA-256 of the match's id and the Telegram id.
    account  BLOB NOT NULL,
    PRIMARY KEY (match_id, account)
) STRICT, WITHOUT ROWID;

-- An erasure deletes solo games. Without these, each one would cost a scan for rows that refer to it.
CREATE INDEX tables_by_person ON tables (person_id) WHERE person_id IS NOT NULL;
CREATE INDEX tables_by_previous ON tables (rematch_of) WHERE rematch_of IS NOT NULL;
CREATE INDEX appearances_by_match ON appearances (match_id);

-- The replies that were waiting when the bot stopped, as JSON. The next start takes them out.
CREATE TABLE replies (
    reply TEXT NOT NULL
) STRICT;

-- One row, which each commit moves on. It tells this database's write-ahead log from any other's.
CREATE TABLE commit_stamp (
    -- The connection's `total_changes()` after the last stamp, so that a commit with no change makes none.
    changes  INTEGER NOT NULL,
    previous TEXT NOT NULL,
    current  TEXT NOT NULL
) STRICT;
INSERT INTO commit_stamp VALUES (-1, '', 'commit-stamp-first');
