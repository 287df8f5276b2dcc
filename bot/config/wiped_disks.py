"""Telling whether a file would outlast the next deploy."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

from bot.config.errors import BadConfig
from bot.config.variables import Config

MOUNTS = Path("/proc/self/mounts")

# Each variable is set by a host that gives every deploy a new disk. Other containers are not
# listed, because a panel or a developer's container keeps its files.
_HOSTS = {
    "DYNO": "Heroku or Dokku",
    "RAILWAY_ENVIRONMENT_NAME": "Railway",
    "RAILWAY_ENVIRONMENT": "Railway",
    "RENDER": "Render",
    "FLY_APP_NAME": "Fly.io",
    "KOYEB_APP_NAME": "Koyeb",
    "REPLIT_DEPLOYMENT": "Replit",
    "GAE_INSTANCE": "App Engine",
    "K_SERVICE": "Cloud Run",
    "CLOUD_RUN_JOB": "Cloud Run",
    "CLOUD_RUN_WORKER_POOL": "Cloud Run",
    "CONTAINER_APP_NAME": "Azure Container Apps",
    "CONTAINER_APP_JOB_NAME": "Azure Container Apps",
    "ECS_CONTAINER_METADATA_URI_V4": "Amazon ECS",
    "BLACKJACK_IMAGE": "Docker",
}
# Whatever these mount is wiped too.
_WITHOUT_VOLUMES = {"Replit", "App Engine"}
# Hosts mount their own scratch space in these places, and let no volume be mounted there.
_NEVER_A_VOLUME = {"/", "/app", "/tmp", "/opt/render/project", "/opt/render/project/src"}
_PASSING_FILE_SYSTEMS = {"tmpfs", "ramfs", "overlay"}


def host_that_wipes(environment: Mapping[str, str], folder: Path) -> str | None:
    """Returns None if the folder is kept, as far as can be told."""
    host = next((name for variable, name in _HOSTS.items() if environment.get(variable)), None)
    # These hosts all run Linux. Their tools also set the variables on a developer's own computer.
    if host is None or not MOUNTS.exists():
        return None
    is_kept = host not in _WITHOUT_VOLUMES and _is_on_a_volume(folder.resolve(), environment)
    return None if is_kept else host


def refuse_a_wiped_disk(environment: Mapping[str, str], database: Path) -> None:
    if (host := host_that_wipes(environment, database.resolve().parent)) is None:
        return
    or_a_volume = (
        ", or keep the file on a volume: mount one at /data and set "
        "DATABASE_URL=sqlite:////data/blackjack.db"
    )
    raise BadConfig(
        f"{host} would wipe {database.resolve()} at the next deploy, and every chip with it. "
        f"Set DATABASE_URL to a PostgreSQL database"
        f"{'' if host in _WITHOUT_VOLUMES else or_a_volume}. "
        "If the data may be lost, set THROWAWAY_DATABASE=true"
    )


def host_that_wipes_backups(config: Config) -> str | None:
    """An SQLite file's copies last as long as it does. PostgreSQL's go in the working folder."""
    return None if config.uses_sqlite else host_that_wipes(os.environ, Path("backups"))


def backup_days(config: Config) -> int:
    """How long the bot's own copies stay. It is 0 where none is made."""
    return 0 if host_that_wipes_backups(config) else config.backup_days


def _is_on_a_volume(folder: Path, environment: Mapping[str, str]) -> bool:
    railways = environment.get("RAILWAY_VOLUME_MOUNT_PATH")
    if railways and folder.is_relative_to(railways):
        return True
    # os.path.ismount would miss a folder that is mounted from the same disk.
    lines = (line.split() for line in MOUNTS.read_text(errors="replace").splitlines())
    kinds = {_unescaped(place): kind for _, place, kind, *_ in lines}
    nearest = next((str(each) for each in (folder, *folder.parents) if str(each) in kinds), "/")
    return nearest not in _NEVER_A_VOLUME and kinds[nearest] not in _PASSING_FILE_SYSTEMS


def _unescaped(place: str) -> str:
    return re.sub(r"\\([0-7]{3})", lambda octal: chr(int(octal[1], 8)), place)
