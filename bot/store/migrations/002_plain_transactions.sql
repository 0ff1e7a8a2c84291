-- An action is written by an ordinary transaction. Dropping a view drops its triggers.
DROP VIEW new_action;
DROP VIEW new_campaign;
