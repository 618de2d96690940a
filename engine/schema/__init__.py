"""What people may type, and how a campaign file's tables are read."""
