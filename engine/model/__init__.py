"""Plain data: sheets, skills, the state of play and its events."""
