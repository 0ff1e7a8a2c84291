-- An action is written by an ordinary transaction. Dropping a view drops its triggers.
DROP VIEW new_action;
DROP VIEW new_campaign;

ALTER TABLE campaigns RENAME COLUMN head TO meta;
ALTER TABLE journal RENAME COLUMN event TO summary;
