"""The files by which hosts start the bot. The Dockerfile is followed without Docker."""

import json
import re
import shlex
import shutil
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


def test_requirements_txt_pins_every_dependency():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    needs = map(Requirement, project["dependencies"] + project["optional-dependencies"]["postgres"])
    pins = dict(
        re.findall(r"(?m)^([\w.-]+)\S*==([^\s;]+)", (ROOT / "requirements.txt").read_text())
    )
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
        "THROWAWAY_DATABASE": "true",
        "HEALTH_ADDRESS": f"127.0.0.1:{port}",  # A test listens on loopback alone.
    }

    async def health_check():
        command = json.loads(dockerfile("HEALTHCHECK")[0].partition("CMD")[2])
        return await (await launch(command, **variables)).exit_code()

    command = json.loads(*dockerfile("CMD"))
    with_no_volume = {
        "DATABASE_URL": "sqlite:////on-no-volume/blackjack.db",
        "THROWAWAY_DATABASE": "",
    }
    assert await (await launch(command, **variables | with_no_volume)).exit_code() == 2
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
    lines = re.findall(r"(?m)^shards_\w+: (.*)", (ROOT / "docs/operating.md").read_text())
    shards = []
    for program, *words in map(shlex.split, lines):
        assert shutil.which(program)
        variables = dict(word.split("=") for word in words if "=" in word)
        shards += load_config(variables, Path("no such file")).shard_ids
    assert shards == list(range(8))


def test_a_copied_example_file_turns_off_nothing_that_the_image_or_compose_sets():
    """Docker passes on every line that is not a comment, even an empty one."""
    passed_on = set(re.findall(r"(?m)^(\w+)=", (ROOT / ".env.example").read_text()))
    assert passed_on == {"DISCORD_TOKEN", "POSTGRES_PASSWORD"}


def test_compose_gives_way_to_the_owners_own_values():
    of_the_bot = (ROOT / "compose.yaml").read_text().partition("depends_on")[0]
    values = dict(re.findall(r"(?m)^ +([A-Z_]+): (.*)", of_the_bot))
    assert "DATABASE_URL" in values
    assert [name for name, value in values.items() if not value.startswith(f"${{{name}:-")] == []


def test_compose_keeps_the_bots_working_folder_on_a_volume():
    of_the_bot, _, rest = (ROOT / "compose.yaml").read_text().partition("depends_on")
    [(volume, place)] = re.findall(r"(?m)^ +- (\w+):(/\S+)", of_the_bot)
    assert [place] == dockerfile("WORKDIR")
    assert f"  {volume}:" in rest.partition("\nvolumes:\n")[2].splitlines()


def test_requirements_txt_asks_a_32_bit_pi_for_no_wheel_that_it_lacks():
    lines = (ROOT / "requirements.txt").read_text().splitlines()
    needs = [Requirement(line) for line in lines if not line.startswith("#")]

    def has_the_binary_driver(machine):
        wanted = [
            n for n in needs if not n.marker or n.marker.evaluate({"platform_machine": machine})
        ]
        return any(need.name == "psycopg-binary" or "binary" in need.extras for need in wanted)

    assert not any(map(has_the_binary_driver, ["armv6l", "armv7l", "i686"]))
    assert all(map(has_the_binary_driver, ["x86_64", "AMD64", "aarch64", "arm64"]))
