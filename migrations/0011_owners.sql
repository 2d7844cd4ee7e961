-- The people and groups that an owner has blocked. A row outlasts its person's erasure.
CREATE TABLE blocked (
    telegram_id INTEGER PRIMARY KEY
) STRICT;

-- What is wrong and needs a person. A row goes when its problem has passed.
CREATE TABLE problems (
    -- backup, disk or second-poller
    kind    TEXT PRIMARY KEY,
    cause   TEXT NOT NULL,
    seen_at INTEGER NOT NULL,
    -- The owners who have been told, as a JSON list of `people` ids.
    told    TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- Who has left which group. On a private bot, their past matches there no longer give them access.
CREATE TABLE departures (
    person_id INTEGER NOT NULL REFERENCES people,
    chat_id   INTEGER NOT NULL REFERENCES chats,
    PRIMARY KEY (person_id, chat_id)
) STRICT, WITHOUT ROWID;
INSERT INTO departures
SELECT DISTINCT person_id, chat_id FROM match_results JOIN people ON id = person_id
WHERE left_group AND telegram_id IS NOT NULL;

CREATE INDEX matches_by_start ON matches (started_at);
