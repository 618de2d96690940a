"""Reading and editing the GM's own file."""
