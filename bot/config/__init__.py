"""Settings: the environment first, then `.env` in the working directory."""

from bot.config.errors import BadConfig, CannotStart
from bot.config.variables import Config, load_config

__all__ = ["BadConfig", "CannotStart", "Config", "load_config"]
