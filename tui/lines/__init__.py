"""Line mode and the other commands that print and exit. Nothing here imports Textual."""
