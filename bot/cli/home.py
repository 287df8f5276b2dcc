"""The folder that `app.py` works in: its own, wherever it is started from."""

import os
from pathlib import Path

from bot.config import BadConfig, load_config
from bot.store import sqlite_path


def go_home(home: Path) -> None:
    """Change to that folder, unless that would leave the owner's database behind."""
    start = Path.cwd()
    try:
        here = _database_in(start, start / ".env")
    except (BadConfig, OSError):  # It may be another program's file, or another user's.
        here = _database_in(start, Path(os.devnull))
    if here not in (None, _database_in(home, home / ".env")):
        raise BadConfig(
            f"The bot works in {home}, but {start} has a database or its address: move the file "
            f"and .env beside app.py, or start the bot from {home}"
        )
    os.chdir(home)


def _database_in(folder: Path, env_file: Path) -> Path | str | None:
    """A file that exists, or PostgreSQL's URL."""
    config = load_config(os.environ, env_file)
    if path := sqlite_path(config.database_url):
        file = (folder / path).resolve()
        return file if os.path.isfile(file) else None  # noqa: PTH113 - it never raises
    return config.database_url if config.discord_token else None  # Or it is another program's.
