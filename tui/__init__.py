"""What people touch: the app, line mode, the players' view and all the wording. Private."""
