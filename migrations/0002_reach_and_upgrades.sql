-- When a group becomes a supergroup, its row takes the new Telegram id. The old id gets a row that
-- points to it, so that a late update from the old chat still finds the group.
ALTER TABLE chats ADD COLUMN merged_into INTEGER REFERENCES chats;
ALTER TABLE chats ADD COLUMN upgraded_at INTEGER;
CREATE INDEX chats_by_title ON chats (title);

-- The Telegram id of the group that holds the message, which stays behind in an upgrade. NULL for a hand.
ALTER TABLE messages ADD COLUMN group_telegram_id INTEGER;
UPDATE messages SET group_telegram_id = (
    SELECT chats.telegram_id FROM tables JOIN chats ON chats.id = tables.chat_id
    WHERE tables.id = messages.table_id
) WHERE screen <> 'hand';

-- Since when the bot may not write to the table's group or topic. Its posts wait meanwhile.
ALTER TABLE tables ADD COLUMN cut_off_at INTEGER;
CREATE INDEX tables_cut_off ON tables (chat_id) WHERE cut_off_at IS NOT NULL;
CREATE INDEX posts_by_table ON posts (table_id);

-- The players whom the bot cannot reach. Their moves have the author 'stand-in'. A row outlasts its
-- match, until the person is back and has been shown how it ended. In `messages`, the screen
-- 'absences' is the group's notice of them.
CREATE TABLE absences (
    table_id  INTEGER NOT NULL REFERENCES tables,
    person_id INTEGER NOT NULL REFERENCES people,
    PRIMARY KEY (table_id, person_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX absences_by_person ON absences (person_id);

-- The latest updates that have been dealt with, so that one that comes again after a restart is skipped.
CREATE TABLE handled_updates (
    id   INTEGER PRIMARY KEY,
    mark TEXT NOT NULL
) STRICT;

-- A match that cannot go on gets the status 'damaged' and its table the phase 'closed'. Its rows stay.
