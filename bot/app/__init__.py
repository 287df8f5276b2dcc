"""The running bot, apart from discord.py: what it accepts, decides, shows and schedules."""
