"""A throwaway PgBouncer on loopback, in transaction mode."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg
import pytest

from tests.postgres import free_port

# Taking server connections in turn shows up anything that a client has left in a session.
_SETTINGS = """
[databases]
blackjack = {target} connect_query='SET search_path = {schema}'
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = {pool_size}
server_round_robin = 1
log_connections = 0
log_disconnections = 0
"""


@contextmanager
def pgbouncer(database_url, pool_size):
    """Gives the URL of the same database behind the pooler."""
    program = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
    if program is None:
        pytest.fail("these tests need pgbouncer to be installed")
    with psycopg.connect(database_url) as connection:
        (schema,) = connection.execute("SELECT current_schema()").fetchone()
        info = connection.info
        target = f"host={info.host} port={info.port} dbname={info.dbname} user={info.user}"
        target += f" password='{info.password}'" if info.password else ""
    port = free_port()
    user = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.
    with tempfile.NamedTemporaryFile("w", suffix=".ini") as settings:
        Path(settings.name).write_text(
            _SETTINGS.format(target=target, schema=schema, port=port, pool_size=pool_size)
        )
        if user:
            shutil.chown(settings.name, user)
        command = [program, settings.name]
        with subprocess.Popen(command, user=user, stderr=subprocess.PIPE, text=True) as process:
            try:
                assert any("process up" in line for line in process.stderr), "it did not start"
                yield f"postgres://blackjack@127.0.0.1:{port}/blackjack"
            finally:
                process.kill()
