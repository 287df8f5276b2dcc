"""Hints and reviews, and the process that works out their odds."""
