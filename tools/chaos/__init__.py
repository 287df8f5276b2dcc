"""Members play while the bot is killed, doubled and cut off. Then the books are checked."""
