"""Reads the settings that an operator types, and says what is wrong with them."""

import os
from collections.abc import Collection
from ipaddress import ip_network
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from arcade.process.errors import StartupError


def text(name: str) -> str:
    """A variable's value, or the content of the file that NAME_FILE names. Empty if unset."""
    file = os.environ.get(f"{name}_FILE")
    if not file:
        return os.environ.get(name, "").strip()
    try:
        value = Path(file).read_text(encoding="utf-8-sig").strip()
    except OSError as error:
        raise StartupError(f"Cannot read {file} ({error.strerror}): correct {name}_FILE.") from None
    except UnicodeDecodeError:
        raise StartupError(f"Cannot read {file}, which {name}_FILE names: save it as UTF-8.") from None
    if not value:
        # Taking it for unset would, for one, open a site that was meant to have a passphrase.
        raise StartupError(f"{file} is empty: write the value into it, or unset {name}_FILE.")
    return value


def switch(name: str) -> bool:
    return text(name).lower() in ("1", "true", "yes", "on")


def choices(name: str, known: Collection[str]) -> list[str]:
    chosen = _entries(name)
    if unknown := [entry for entry in chosen if entry not in known]:
        raise StartupError(f"{name} has {unknown[0]!r}, which is not one of: {', '.join(known)}.")
    return chosen


def _entries(name: str) -> list[str]:
    return text(name).lower().replace(",", " ").replace(";", " ").split()


def public_url() -> str:
    typed = text("ARCADE_PUBLIC_URL")
    if not typed:
        return ""
    try:
        url = urlsplit(typed)
        if url.scheme in ("http", "https") and url.hostname and not (url.path.strip("/") or url.query):
            host = f"[{url.hostname}]" if ":" in url.hostname else url.hostname.encode("idna").decode()
            default_port = url.port in (None, 443 if url.scheme == "https" else 80)
            return f"{url.scheme}://{host}" + ("" if default_port else f":{url.port}")
    except ValueError:
        pass
    raise StartupError("Set ARCADE_PUBLIC_URL to a scheme and a host with no path, as in https://arcade.example.org.")


def trusted_proxies() -> list[str]:
    try:
        return [str(ip_network(entry, strict=False)) for entry in _entries("ARCADE_TRUSTED_PROXIES")]
    except ValueError:
        raise StartupError("Set ARCADE_TRUSTED_PROXIES to addresses or ranges, as in 127.0.0.1,10.0.0.0/8.") from None


def redis_url() -> str:
    url = text("REDIS_URL")
    if url and not url.startswith(("redis://", "rediss://", "unix://")):
        raise StartupError("Set REDIS_URL to an address such as redis://localhost:6379, or unset it.")
    return url


def database(default_file: Path) -> dict[str, Any]:
    config = _parse_database_url() or {"ENGINE": "django.db.backends.sqlite3", "NAME": default_file}
    options = config.setdefault("OPTIONS", {})
    if config["ENGINE"] == "django.db.backends.sqlite3":
        # Without IMMEDIATE, a transaction that reads and then writes fails at once when another is writing.
        options |= {"transaction_mode": "IMMEDIATE", "timeout": 20}
        # Players are shown a point once it is committed, so a commit must outlast a power cut. macOS needs the second.
        options["init_command"] = "PRAGMA synchronous=FULL; PRAGMA fullfsync=ON"
        # Opening the file and reading its schema costs more than most requests.
        config["CONN_MAX_AGE"] = None
    else:
        config["PASSWORD"] = text("DATABASE_PASSWORD") or config["PASSWORD"]
        # A pool that soon gives up reconnecting tries again on demand, so it is back as soon as the database is.
        options |= {"pool": {"min_size": 1, "max_size": 8, "timeout": 3, "reconnect_timeout": 1}}
        options.setdefault("connect_timeout", 3)
        # Such a cursor outlives its transaction, and PgBouncer may run the next one on another connection.
        config["DISABLE_SERVER_SIDE_CURSORS"] = True
    return config


def _parse_database_url() -> dict[str, Any] | None:
    url = text("DATABASE_URL")
    if not url:
        return None
    try:
        if url.startswith(("postgres://", "postgresql://", "sqlite://")):
            return dict(environ.Env.db_url_config(url))
    except (ValueError, ImproperlyConfigured):
        pass
    raise StartupError("Set DATABASE_URL to an address such as postgres://user:password@localhost/arcade, or unset it.")
