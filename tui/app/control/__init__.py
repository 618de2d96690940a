"""What the keys do, with no Textual: the screens call this, and show the result."""
