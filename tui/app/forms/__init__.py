"""The forms that edit the campaign file."""
