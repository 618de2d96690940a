"""Reading a sheet that was pasted from a forum or a wiki. Each game adds its own labels."""
