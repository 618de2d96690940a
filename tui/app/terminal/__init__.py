"""What real terminals need: keys in order, stray bytes, hang-ups, clipboards and editors."""
