"""PostgreSQL's certificate is checked when the URL asks for that, with the driver's own wheel."""

import shutil
from pathlib import Path

import pytest
import trustme

from bot.config import load_config
from bot.store import open_store
from bot.store.base import CannotOpen
from tests.databases import on_postgres
from tests.postgres import PostgresServer


@on_postgres
def test_a_certificate_is_taken_only_from_a_trusted_root_and_for_that_name(
    database_url, tmp_path, monkeypatch
):
    def connect(host, query):
        url = f"{server.url.replace('127.0.0.1', host)}?hostaddr=127.0.0.1&{query}"
        open_store(load_config({"DATABASE_URL": url}, Path("no such file")).database_url).close()

    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "roots.pem")
    checking = ["ssl=true", "sslmode=verify-full&ssl=true", "sslrootcert=system"]
    checking += ["sslmode=verify-full&sslrootcert=system", "sslmode=require&sslrootcert=system"]
    with PostgresServer() as server:
        data = server.folder / "data"
        certificate = authority.issue_cert("localhost").private_key_and_cert_chain_pem
        for name in ("server.crt", "server.key"):
            certificate.write_to_path(data / name)
            (data / name).chmod(0o600)
            shutil.chown(data / name, data.owner())
        (data / "postgresql.auto.conf").write_text("ssl = on")
        server.crash()
        server.start()

        connect("localhost", "sslmode=require")
        for query in checking:
            with pytest.raises(CannotOpen, match="certificate could not be checked"):
                connect("localhost", query)
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "roots.pem"))
        for query in checking:
            connect("localhost", query)
            with pytest.raises(CannotOpen, match="does not match host name"):
                connect("127.0.0.1", query)
