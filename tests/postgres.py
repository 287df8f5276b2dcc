"""A throwaway PostgreSQL on loopback. `python -m tests.postgres COMMAND...` runs beside one."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from pathlib import Path


def binaries():
    """The folder of the server's programs, or None if they are not installed."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None
    )
    return Path(found).resolve().parent if found else None


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class PostgresServer:
    def __init__(self, syncs=True):
        self._syncs = syncs

    def __enter__(self):
        self._bin = binaries()
        if self._bin is None:
            raise RuntimeError("PostgreSQL's initdb was not found: install the server")
        self.folder = Path(tempfile.mkdtemp(prefix="blackjack-postgres-"))
        self._user = "postgres" if os.geteuid() == 0 else None  # It refuses to run as root.
        if self._user:
            shutil.chown(self.folder, self._user)
        self._port = free_port()
        self.url = f"postgres://blackjack@127.0.0.1:{self._port}/postgres"
        self._run(
            "initdb", "-D", "data", "-U", "blackjack", "-A", "trust", "-E", "UTF8", "--no-sync"
        )
        self.start()
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self.folder)

    def start(self):
        options = f"-h 127.0.0.1 -p {self._port} -k {self.folder} -c fsync={self._syncs}"
        self._run("pg_ctl", "-D", "data", "-l", "log", "-o", options, "-w", "start")

    def crash(self):
        self._run("pg_ctl", "-D", "data", "-m", "immediate", "-w", "stop", check=False)

    def _run(self, program, *arguments, check=True):
        command = [self._bin / program, *arguments]
        subprocess.run(
            command, cwd=self.folder, user=self._user, check=check, stdout=subprocess.DEVNULL
        )


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # So that the server is stopped too.
    if "TEST_POSTGRES_URL" in os.environ:
        sys.exit(subprocess.call(sys.argv[1:]))
    with PostgresServer(syncs=False) as server:  # No test cuts the power.
        status = subprocess.call(sys.argv[1:], env=os.environ | {"TEST_POSTGRES_URL": server.url})
    sys.exit(status)
