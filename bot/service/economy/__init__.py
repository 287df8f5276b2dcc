"""Chips and statistics."""
