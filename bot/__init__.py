"""Blackjack for Discord and the terminal. The public Python API is `bot.engine`."""
