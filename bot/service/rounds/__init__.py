"""What every round has in common, whatever its format."""
