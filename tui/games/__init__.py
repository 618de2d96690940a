"""How each game looks and reads. Nothing else in `tui` knows a game's words or keys."""
