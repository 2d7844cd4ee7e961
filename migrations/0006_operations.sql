-- Who has used the bot in which group. Only a bot with a list of allowed chats keeps this, to know whom
-- it may serve in private.
CREATE TABLE visitors (
    person_id INTEGER NOT NULL REFERENCES people,
    chat_id   INTEGER NOT NULL REFERENCES chats,
    PRIMARY KEY (person_id, chat_id)
) STRICT, WITHOUT ROWID;

-- No new table takes an id up to these. A backup adds a row to its copy: by the time of a restore, the
-- chats hold the buttons of later tables, which must not come to mean new ones.
CREATE TABLE spent_ids (
    last_table_id INTEGER NOT NULL
) STRICT;
