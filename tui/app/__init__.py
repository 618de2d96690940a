"""The full-screen app as a plain state machine: keys go in, and styled lines come out."""
