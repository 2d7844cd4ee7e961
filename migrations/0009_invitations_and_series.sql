-- The secret in the link of a table by invitation, as 32 hex digits.
ALTER TABLE tables ADD COLUMN invite_code TEXT;
CREATE UNIQUE INDEX tables_by_invite_code ON tables (invite_code) WHERE invite_code IS NOT NULL;
-- Who may come without the code or the group, and whom the host has removed, as JSON (`GuestList`).
ALTER TABLE tables ADD COLUMN guest_list TEXT;
-- The first table of the series that this rematch goes on with. NULL in that first table itself.
ALTER TABLE tables ADD COLUMN series INTEGER;
CREATE INDEX tables_by_series ON tables (series) WHERE series IS NOT NULL;

-- Whether the seat's last holder has left the match's group since, so that no rematch asks them.
ALTER TABLE match_results ADD COLUMN left_group INTEGER NOT NULL DEFAULT 0;

-- The code on the cards that a person has been offered in inline mode. The first tap on one opens their
-- table under this code, and the row goes.
CREATE TABLE reserved_codes (
    person_id   INTEGER PRIMARY KEY REFERENCES people,
    invite_code TEXT NOT NULL UNIQUE,
    offered_at  INTEGER NOT NULL
) STRICT;

-- The cards that show a table's invitation in other chats, by Telegram's `inline_message_id`.
CREATE TABLE inline_cards (
    table_id    INTEGER NOT NULL REFERENCES tables,
    telegram_id TEXT NOT NULL,
    UNIQUE (table_id, telegram_id)
) STRICT;

-- In `messages`, the screen 'hand' is also a person's view of a lobby in their private chat.
