"""The files by which hosts start the bot. The Dockerfile is followed without Docker."""

import json
import re
import shlex
import shutil
import sys
import tomllib
from pathlib import Path

from packaging.requirements import Requirement

from bot.config import load_config
from tests.postgres import free_port
from tests.standin.process import ROOT, environment


def dockerfile(instruction):
    """What follows each line that starts with the instruction."""
    text = (ROOT / "Dockerfile").read_text().replace("\\\n", "")
    return re.findall(rf"(?m)^{instruction} (.*)", text)


async def test_app_py_starts_the_bot(launch, ann):
    bot = await (await launch([sys.executable, ROOT / "app.py"])).ready()
    assert "Hit or stand" in (await ann.command("deal")).content
    assert await bot.stop() == 0


async def test_app_py_without_a_token_does_not_wait_at_a_terminal_game(launch):
    bot = await launch([sys.executable, ROOT / "app.py"], DISCORD_TOKEN="")
    assert await bot.exit_code() == 2
    assert "DISCORD_TOKEN is not set" in bot.log


def test_requirements_txt_pins_every_dependency():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    needs = map(Requirement, project["dependencies"] + project["optional-dependencies"]["postgres"])
    pins = dict(re.findall(r"(?m)^([\w.-]+)\S*==(\S+)", (ROOT / "requirements.txt").read_text()))
    for need in needs:
        assert pins[need.name] in need.specifier


async def test_the_images_files_command_and_health_check(launch, discord, ann, tmp_path):
    image = tmp_path / "image"
    for source, target in map(str.split, dockerfile("COPY")):
        copy = shutil.copytree if (ROOT / source).is_dir() else shutil.copy
        (image / "app").mkdir(parents=True, exist_ok=True)
        copy(ROOT / source, f"{image}{target}")
    variables = dict(each.split("=") for each in shlex.split(*dockerfile("ENV")))
    port = free_port()
    variables |= {
        "PYTHONPATH": environment(discord)["PYTHONPATH"].replace(
            str(ROOT), f"{image}{variables['PYTHONPATH']}", 1
        ),
        "PORT": port,
        "HEALTH_ADDRESS": f"127.0.0.1:{port}",  # A test listens on loopback alone.
    }

    async def health_check():
        command = json.loads(dockerfile("HEALTHCHECK")[0].partition("CMD")[2])
        return await (await launch(command, **variables)).exit_code()

    command = json.loads(*dockerfile("CMD"))
    bot = await (await launch(command, **variables)).ready()
    assert "Hit or stand" in (await ann.command("deal")).content
    assert await health_check() == 0
    assert await bot.stop() == 0
    assert await health_check() == 1
    await (await launch(command, **variables, SHARD_COUNT=20)).ready()  # Most are not yet in.
    assert await health_check() == 1


def test_the_image_is_not_root_and_railway_can_build_it():
    assert int(*dockerfile("USER")) != 0
    assert dockerfile("VOLUME") == []


def test_the_shard_lines_of_the_manual_run_without_a_shell():
    lines = re.findall(r"(?m)^shards_\w+: (.*)", (ROOT / "docs/hosting.md").read_text())
    shards = []
    for program, *words in map(shlex.split, lines):
        assert shutil.which(program)
        variables = dict(word.split("=") for word in words if "=" in word)
        shards += load_config(variables, Path("no such file")).shard_ids
    assert shards == list(range(8))
