"""Turning facts into English or French, for the app, line mode and exports alike."""
