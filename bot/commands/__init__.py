"""What each command and button does: typed options in, the rules, a typed result out."""
