"""What the GM's keys do, with no Textual: the screens bind these and show the result."""
