-- Who has used the bot in which group. Only a bot with a list of allowed chats keeps this, to know whom
-- it may serve in private.
CREATE TABLE visitors (
    person_id INTEGER NOT NULL REFERENCES people,
    chat_id   INTEGER NOT NULL REFERENCES chats,
    PRIMARY KEY (person_id, chat_id)
) STRICT, WITHOUT ROWID;
