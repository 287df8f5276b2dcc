"""A stand-in for Discord on loopback, which the real, unchanged discord.py connects to."""
