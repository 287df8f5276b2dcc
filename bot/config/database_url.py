"""DATABASE_URL as hosts and frameworks write it, turned into the plain form that the store opens.

No message repeats a value, because any of them may be a piece of the password.
"""

import re
from collections import defaultdict
from collections.abc import Mapping
from urllib.parse import quote, unquote

from bot.config.errors import BadConfig

_SQLITE = re.compile(r"(?i)sqlite(?:\+(?:aio|py)sqlite)?:///(?P<path>[^?]+)(?:\?(?P<query>.*))?")
# Cut where libpq cuts, which unlike urllib allows ? and # in a password, and several hosts.
_POSTGRES = re.compile(
    r"(?i)(?P<scheme>(?:jdbc:)?postgres(?:ql)?(?:\+\w+)?)://"
    r"(?P<address>(?:[^:@/]*(?::(?P<password>[^@/]*))?@)?(?P<hosts>[^/?]*)[^?]*)"
    r"(?:\?(?P<query>.*))?"
)
_HOST = re.compile(r"(\[[^]]*\]|@?[^:@]*)(:[\d+ ]*)?")
_PSQL_COMMAND = re.compile(r"""psql\s+(['"]?)(.+)\1""")  # What Neon's console copies.
_REFERENCE = r"\$\{\{? *[\w.-]+ *\}\}?"
_PLACEHOLDER = r"[\[<{][a-z_ -]*password[a-z_ -]*[\]>}]|\*{4,}"
_ESCAPE_THE_PASSWORD = "in the user and password, write @ as %40, / as %2F and & as %26"


# Listed here because the driver is optional, and its own complaint would quote the password.
LIBPQ = """
    application_name channel_binding client_encoding connect_timeout dbname
    fallback_application_name gssdelegation gssencmode gsslib host hostaddr keepalives
    keepalives_count keepalives_idle keepalives_interval krbsrvname load_balance_hosts
    max_protocol_version min_protocol_version oauth_client_id oauth_client_secret oauth_issuer
    oauth_scope options passfile password port replication require_auth requirepeer
    scram_client_key scram_server_key service ssl_max_protocol_version ssl_min_protocol_version
    sslcert sslcertmode sslcompression sslcrl sslcrldir sslkey sslkeylogfile sslnegotiation
    sslpassword sslrootcert sslsni target_session_attrs tcp_user_timeout user
""".split()  # noqa: SIM905
TLS = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")
# The values of each parameter that protects the connection, from the laxest to the strictest.
STRICTNESS = {
    "sslmode": TLS,
    "channel_binding": ("disable", "prefer", "require"),
    "gssencmode": ("disable", "prefer", "require"),
    "ssl_min_protocol_version": ("tlsv1", "tlsv1.1", "tlsv1.2", "tlsv1.3"),
}
# To JDBC and node-postgres, `ssl=true` checks the certificate unless the URL also says not to.
# These two names are ours, and stand for those wishes until all the parameters have been read.
WANTS_TLS, TAKES_ANY_CERTIFICATE = "wants_tls", "takes_any_certificate"

_DROPPED = ""

# Each table maps a pattern for `name=value` to what libpq is given instead, or to nothing.
POSTGRES_PARAMETERS = {
    # In libpq this one overwrites an sslmode that comes before it.
    r"requiressl=1": "sslmode=require",
    r"requiressl=0": "sslmode=prefer",
    rf"({'|'.join(LIBPQ)})=(.*)": r"\1=\2",
    rf"ssl(?:mode)?=({'|'.join(TLS)})": r"sslmode=\1",
    r"ssl(=true|=1)?": WANTS_TLS,
    r"ssl(mode)?=no-verify": f"{TAKES_ANY_CERTIFICATE}=require",
    r"ssl=(false|0)": "sslmode=disable",
    # Prisma
    r"sslaccept=strict": "sslmode=verify-full",
    r"sslaccept=accept_invalid_certs": TAKES_ANY_CERTIFICATE,
    r"(schema|currentSchema|search_path)=(?-i:public)": _DROPPED,  # Poolers refuse a search_path.
    r"schema=([\w-]+)": r'options=-csearch_path="\1"',
    r"(connection_limit|pool_timeout|socket_timeout|max_(idle_)?connection_lifetime)=\d+": _DROPPED,
    # JDBC
    r"(?:currentSchema|search_path)=([\w,]+)": r"options=-csearch_path=\1",
    r"ApplicationName=(.*)": r"application_name=\1",
    r"channelBinding=(\w+)": r"channel_binding=\1",
    r"(?:connectTimeout|loginTimeout)=(\d+)": r"connect_timeout=\1",
    r"targetServerType=(primary|master)": "target_session_attrs=read-write",
    r"sslfactory=org\.postgresql\.ssl\.NonValidatingFactory": TAKES_ANY_CERTIFICATE,
    r"(prepareThreshold|reWriteBatchedInserts|socketTimeout|tcpKeepAlive)=.*": _DROPPED,
    # asyncpg
    r"timeout=(\d+)": r"connect_timeout=\1",
    r"((prepared_)?statement_cache_size|command_timeout|async_fallback)=.*": _DROPPED,
    # Notes from Supabase, Vercel, node-postgres, Rails and Doctrine to their own clients
    r"(pgbouncer|pool_mode|supa|workaround|uselibpqcompat|pool|serverVersion)=.*": _DROPPED,
    r"(charset|encoding)=(utf-?8|unicode)": _DROPPED,
}

SQLITE_PARAMETERS = {r"(check_same_thread|timeout|cache|connection_limit)=.*|mode=rwc": _DROPPED}


def plain_url(text: str) -> str:
    """`sqlite:///path` or a libpq URL. Raises ValueError for what resembles neither."""
    if not text.isprintable():  # In double quotes, the \n of C:\new is a line break.
        raise ValueError
    if command := _PSQL_COMMAND.fullmatch(text):
        text = command[2]
    if url := _POSTGRES.fullmatch(text):
        return _postgres(url)
    _refuse_references(text)
    if (url := _SQLITE.fullmatch(text)) and ":memory:" not in url["path"]:
        _translate(url["query"] or "", SQLITE_PARAMETERS)
        return f"sqlite:///{url['path']}"
    raise ValueError


def _postgres(url: re.Match[str]) -> str:
    scheme, query = url["scheme"], url["query"] or ""
    _refuse_unfinished(url)
    # With no / before the ?, libpq takes all up to an @ in the parameters for the user.
    cut_in_the_password = re.search("[?&]password=", url["address"])
    if cut_in_the_password or not all(map(_HOST.fullmatch, url["hosts"].split(","))):
        raise _bad(f"has a host or port that is not understood: {_ESCAPE_THE_PASSWORD}")
    if scheme not in ("postgres", "postgresql"):
        # To JDBC and SQLAlchemy a + is a space; to libpq it is not.
        scheme, query = "postgresql", query.replace("+", "%20")
    elif _is_libpqs_own(query):
        return url[0]
    parameters = _merge(_translate(query, POSTGRES_PARAMETERS))
    query = "&".join(f"{name}={quote(value, safe='')}" for name, value in parameters.items())
    return f"{scheme}://{url['address']}{'?' if query else ''}{query}"


def _refuse_unfinished(url: re.Match[str]) -> None:
    """A real password may hold any sign, so only one that is wholly a blank to fill is refused."""
    password = url["password"] or ""
    _refuse_references(re.sub(r"password=[^&]*", "", url[0].replace(f":{password}@", "@", 1)))
    for each in (password, *re.findall(r"[?&]password=([^&]*)", url[0])):
        if re.fullmatch(_REFERENCE, each):
            _refuse_references(each)
        if re.fullmatch(_PLACEHOLDER, each, re.IGNORECASE):
            raise _bad("has a placeholder for its password: put in the real one, without brackets")


def _refuse_references(text: str) -> None:
    if re.search(rf"{_REFERENCE}|^\$\w+$", text):
        raise _bad(
            "refers to another variable, which was not filled in: check that name in the host's "
            "settings, or write the value itself (.env expands nothing)"
        )


def _is_libpqs_own(query: str) -> bool:
    """Whether libpq reads it as we would. Of a name that is given twice, it takes the last."""
    parameters = [each.split("=") for each in query.removesuffix("&").split("&") if query]
    return len({name for name, *_ in parameters}) == len(parameters) and all(
        len(values) == 1
        and " " not in values[0]
        and (values[0] in TLS if name == "sslmode" else name in LIBPQ)
        for name, *values in parameters
    )


def _translate(query: str, table: Mapping[str, str]) -> list[tuple[str, str]]:
    translated = []
    parameters = [unquote(each) for each in query.split("&") if each]
    for index, parameter in enumerate(parameters):
        for pattern, template in table.items():
            if match := re.fullmatch(pattern, parameter, re.IGNORECASE):
                name, _, value = match.expand(template).partition("=")
                translated += [(name.lower(), value)] if name else []
                break
        else:
            raise _not_understood(parameters, index)
    return translated


def _not_understood(parameters: list[str], index: int) -> BadConfig:
    name = parameters[index].partition("=")[0]
    follows_a_password = any("password=" in each.lower() for each in parameters[:index])
    if follows_a_password or any("@" in each for each in parameters[index:]):
        return _bad(
            f"has a parameter that is not understood, number {index + 1} after the ?: "
            f"remove it, or {_ESCAPE_THE_PASSWORD}"
        )
    return _bad(f"has a parameter that is not understood, {name!r}: remove it or check its value")


def _merge(parameters: list[tuple[str, str]]) -> dict[str, str]:
    """Where libpq would let the last one win, options add up and the strictest TLS is kept."""
    given: defaultdict[str, list[str]] = defaultdict(list)
    for name, value in parameters:
        given[name].append(value)
    unchecked = given.pop(TAKES_ANY_CERTIFICATE, [])
    if any(unchecked):
        given["sslmode"].append("require")
    if given.pop(WANTS_TLS, []):
        given["sslmode"].append("require" if unchecked else "verify-full")
    return {name: _one_value(name, values) for name, values in given.items()}


def _one_value(name: str, values: list[str]) -> str:
    if name == "options":
        return " ".join(values)
    if order := STRICTNESS.get(name):
        # A value that is not listed comes first, so that libpq gets to refuse it.
        ranks = {value: rank for rank, value in enumerate(order)}
        return max(map(str.lower, values), key=lambda value: ranks.get(value, len(order)))
    return values[-1]


def _bad(fault: str) -> BadConfig:
    return BadConfig(f"DATABASE_URL {fault}")
