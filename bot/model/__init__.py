"""Frozen records that the layers pass to each other. None holds a secret or does any I/O."""
