"""The ways to draw a round. Each starts from the same scenes."""
