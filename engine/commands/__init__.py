"""The command language: its grammar, and what its arguments stand for."""
