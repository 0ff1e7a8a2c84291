-- `head` is what undo never touches: the name, the channels, the members and the id counter.
CREATE TABLE campaigns (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    head     TEXT NOT NULL
);
CREATE INDEX campaigns_by_guild ON campaigns (guild_id);

-- An index over the heads, kept by the two triggers below. Its key gives a channel at most one campaign.
CREATE TABLE channels (
    channel_id  INTEGER PRIMARY KEY,
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE
);
CREATE INDEX channels_by_campaign ON channels (campaign_id);

CREATE TRIGGER index_new_channels AFTER INSERT ON campaigns BEGIN
    INSERT INTO channels SELECT CAST(key AS INTEGER), NEW.id FROM json_each(NEW.head, '$.channels');
END;

CREATE TRIGGER index_changed_channels AFTER UPDATE OF head ON campaigns
WHEN json_extract(OLD.head, '$.channels') IS NOT json_extract(NEW.head, '$.channels') BEGIN
    DELETE FROM channels WHERE campaign_id = NEW.id;
    INSERT INTO channels SELECT CAST(key AS INTEGER), NEW.id FROM json_each(NEW.head, '$.channels');
END;

-- One row for each character, weapon, NPC or fight, so that an action writes only what it touched.
CREATE TABLE records (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    kind        TEXT NOT NULL,
    id          INTEGER NOT NULL,
    name        TEXT NOT NULL,
    body        TEXT NOT NULL,
    PRIMARY KEY (campaign_id, kind, id)
) WITHOUT ROWID;

CREATE TABLE journal (
    campaign_id    INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    seq            INTEGER NOT NULL,
    interaction_id INTEGER NOT NULL,
    at             INTEGER NOT NULL,
    member         INTEGER,
    command        TEXT NOT NULL,
    event          TEXT NOT NULL,
    narration      TEXT,
    status         TEXT NOT NULL DEFAULT 'live' CHECK (status IN ('live', 'undone', 'replaced')),
    PRIMARY KEY (campaign_id, seq),
    UNIQUE (interaction_id, campaign_id)
) WITHOUT ROWID;

-- The records as they were before each entry that can still be undone.
CREATE TABLE snapshots (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    seq         INTEGER NOT NULL,
    records     TEXT NOT NULL,
    PRIMARY KEY (campaign_id, seq)
) WITHOUT ROWID;

-- Messages that may need an edit later: by undo, or because they hold a slot, as a turn card does.
CREATE TABLE cards (
    campaign_id INTEGER NOT NULL REFERENCES campaigns ON DELETE CASCADE,
    seq         INTEGER NOT NULL,
    message_id  INTEGER NOT NULL,
    channel_id  INTEGER NOT NULL,
    line        TEXT NOT NULL,
    slot        TEXT,
    PRIMARY KEY (campaign_id, seq, message_id)
) WITHOUT ROWID;

-- Buttons that work once and belong to no campaign, by the id of the interaction that posted them.
CREATE TABLE pressed (interaction_id INTEGER PRIMARY KEY);

-- Servers that have removed the bot, and since when.
CREATE TABLE departures (
    guild_id INTEGER PRIMARY KEY,
    at       INTEGER NOT NULL
);

-- The two views below are procedures: an INSERT runs the trigger. That makes a whole action one
-- statement, so it is atomic on a connection that coroutines share, and costs one thread hop.
-- Lists of records are JSON, as [[kind, id, name, body], ...].

CREATE VIEW new_campaign (guild_id, head, records) AS SELECT NULL, NULL, NULL WHERE 0;

CREATE TRIGGER create_campaign INSTEAD OF INSERT ON new_campaign BEGIN
    INSERT INTO campaigns (guild_id, head) VALUES (NEW.guild_id, NEW.head);
    INSERT INTO records
    SELECT last_insert_rowid(), json_extract(value, '$[0]'), json_extract(value, '$[1]'),
           json_extract(value, '$[2]'), json_extract(value, '$[3]')
    FROM json_each(NEW.records);
END;

CREATE VIEW new_action (
    campaign_id, seq, interaction_id, at, member, command, event, narration,
    head, saved, deleted, snapshot, undo_depth, statuses, forgotten
) AS SELECT NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL WHERE 0;

-- An action's triggers do not depend on one another's order. Each runs only for the actions that need it.

CREATE TRIGGER journal_action INSTEAD OF INSERT ON new_action BEGIN
    INSERT INTO journal (campaign_id, seq, interaction_id, at, member, command, event, narration)
    VALUES (NEW.campaign_id, NEW.seq, NEW.interaction_id, NEW.at, NEW.member, NEW.command, NEW.event, NEW.narration);
END;

CREATE TRIGGER save_head INSTEAD OF INSERT ON new_action WHEN NEW.head IS NOT NULL BEGIN
    UPDATE campaigns SET head = NEW.head WHERE id = NEW.campaign_id;
END;

CREATE TRIGGER save_records INSTEAD OF INSERT ON new_action WHEN NEW.saved IS NOT NULL BEGIN
    INSERT OR REPLACE INTO records
    SELECT NEW.campaign_id, json_extract(value, '$[0]'), json_extract(value, '$[1]'),
           json_extract(value, '$[2]'), json_extract(value, '$[3]')
    FROM json_each(NEW.saved);
END;

CREATE TRIGGER delete_records INSTEAD OF INSERT ON new_action WHEN NEW.deleted IS NOT NULL BEGIN
    DELETE FROM records WHERE (campaign_id, kind, id) IN (
        SELECT NEW.campaign_id, json_extract(value, '$[0]'), json_extract(value, '$[1]') FROM json_each(NEW.deleted)
    );
END;

CREATE TRIGGER save_snapshot INSTEAD OF INSERT ON new_action WHEN NEW.snapshot IS NOT NULL BEGIN
    INSERT INTO snapshots VALUES (NEW.campaign_id, NEW.seq, NEW.snapshot);

    DELETE FROM snapshots WHERE campaign_id = NEW.campaign_id AND seq = (
        SELECT seq FROM snapshots WHERE campaign_id = NEW.campaign_id ORDER BY seq DESC LIMIT 1 OFFSET NEW.undo_depth
    );
END;

-- Old cards are cleared now and then, since that is one more page to write.
CREATE TRIGGER clear_cards INSTEAD OF INSERT ON new_action WHEN NEW.seq % 20 = 0 BEGIN
    DELETE FROM cards WHERE campaign_id = NEW.campaign_id AND slot IS NULL
    AND seq < (SELECT min(seq) FROM snapshots WHERE campaign_id = NEW.campaign_id);
END;

-- `statuses` is {"seq": status} for the earlier entries that this one undoes, replaces or brings back.
CREATE TRIGGER set_statuses INSTEAD OF INSERT ON new_action WHEN NEW.statuses IS NOT NULL BEGIN
    UPDATE journal SET status = json_extract(NEW.statuses, '$."' || seq || '"')
    WHERE campaign_id = NEW.campaign_id AND seq IN (SELECT CAST(key AS INTEGER) FROM json_each(NEW.statuses));

    DELETE FROM snapshots WHERE campaign_id = NEW.campaign_id
    AND seq IN (SELECT CAST(key AS INTEGER) FROM json_each(NEW.statuses) WHERE value = 'undone');
END;

CREATE TRIGGER forget_member INSTEAD OF INSERT ON new_action WHEN NEW.forgotten IS NOT NULL BEGIN
    -- A GM's fix of an attack repeats its narration.
    UPDATE journal SET narration = NULL WHERE campaign_id = NEW.campaign_id AND json_extract(event, '$.origin') IN (
        SELECT seq FROM journal WHERE campaign_id = NEW.campaign_id AND member = NEW.forgotten
    );
    UPDATE journal SET member = NULL, narration = NULL WHERE campaign_id = NEW.campaign_id AND member = NEW.forgotten;
END;
