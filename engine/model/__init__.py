"""What there is: the campaign, its characters, the state of play and its events."""
