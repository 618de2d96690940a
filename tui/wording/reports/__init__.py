"""What became of a pasted sheet, a rehearsal or a fight."""
