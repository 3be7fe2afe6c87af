"""The server's settings. A flag beats the environment, which beats the TOML file."""

import re
import tomllib
from collections.abc import Mapping
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import BeforeValidator, Field, ValidationError, field_validator
from pydantic_settings import (
    BaseSettings,
    EnvSettingsSource,
    InitSettingsSource,
    NoDecode,
    SettingsConfigDict,
    SettingsError,
)

from playhall_protocol.base import Name, Secret, is_unset
from playhall_protocol.errors import PlayhallError, explain, quoted
from playhall_protocol.text_files import read_text
from playhall_server.operations.limits import Limits
from playhall_server.operations.urls import without_password

_POSTGRES = ("postgresql://", "postgres://")


def _split_list(value: object) -> object:
    """Accept a list, or one string with commas."""
    return value.replace(",", " ").split() if isinstance(value, str) else value


def _lower_case(value: object) -> object:
    return value.lower() if isinstance(value, str) else value


def _networks(value: object) -> object:
    listed = _split_list(value)
    if not isinstance(listed, list):
        return listed
    return [ip_network(str(address), strict=False) for address in listed]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="PLAYHALL_", env_nested_delimiter="__", env_ignore_empty=True, extra="forbid"
    )

    name: Name | None = None
    # Any value is read as text, since an error about its type would print it.
    password: Annotated[Secret, BeforeValidator(str)] | None = Field(default=None, repr=False)
    retention_days: int | None = Field(default=None, ge=1, le=36_500)
    host: str | None = None
    port: int = Field(default=8765, ge=0, le=65535)
    lan: bool = False
    data_dir: Path = Field(default_factory=lambda: user_data_path("playhall", appauthor=False))
    db: str | None = None
    bus: str | None = None
    flush: bool = True
    wait_for_db: float = Field(default=0, ge=0)
    key_file: Path | None = None
    admin_key_dir: Path | None = None
    no_bots: bool = False
    no_on_call: bool = False
    no_limits: bool = False
    tls_cert: Path | None = None
    tls_key: Path | None = None
    public_url: str | None = None
    trusted_proxy: Annotated[
        list[IPv4Network | IPv6Network], NoDecode, BeforeValidator(_networks)
    ] = []
    origins: Annotated[list[str], NoDecode, BeforeValidator(_split_list)] = []
    log_format: Annotated[Literal["auto", "text", "json"], BeforeValidator(_lower_case)] = "auto"
    log_level: Annotated[
        Literal["debug", "info", "warning", "error"], BeforeValidator(_lower_case)
    ] = "info"
    limits: Limits = Limits()

    @field_validator("origins")
    @classmethod
    def _check_origins(cls, origins: list[str]) -> list[str]:
        for origin in origins:
            if origin != "*" and not all(urlsplit(origin)[:2]):
                raise ValueError(f"{quoted(origin)} should look like https://example.org")
        return origins

    @field_validator("public_url")
    @classmethod
    def _check_public_url(cls, url: str | None) -> str | None:
        if url is None:
            return None
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname:
            raise ValueError(f"{quoted(url)} should look like https://games.example.org/")
        return url.rstrip("/") + "/"

    @field_validator("db", "bus")
    @classmethod
    def _check_url(cls, url: str | None) -> str | None:
        if url and url.startswith((*_POSTGRES, "redis://", "rediss://")):
            try:
                without_password(url)
            except PlayhallError as error:
                raise ValueError(error) from None
        return url

    @property
    def postgres_url(self) -> str | None:
        return self.db if self.db and self.db.startswith(_POSTGRES) else None

    @property
    def database(self) -> Path:
        """Return the path of the SQLite file."""
        if self.db is None:
            return self.data_dir / "playhall.db"
        if "password=" in self.db and "://" not in self.db:
            raise PlayhallError("--db takes PostgreSQL's address as a URL: postgresql://...")
        if "://" in self.db and not self.db.startswith("sqlite:///"):
            scheme = self.db.partition("://")[0]  # the rest may hold a password
            raise PlayhallError(f"--db takes a SQLite file or a postgresql:// URL, not {scheme}://")
        return Path(self.db.removeprefix("sqlite:///")).expanduser()

    @property
    def database_name(self) -> str:
        return without_password(self.postgres_url) if self.postgres_url else str(self.database)

    @property
    def bot_key_file(self) -> Path:
        folder = self.data_dir if self.postgres_url else self.database.parent
        return self.key_file or folder / "bot.key"

    @property
    def admin_key_file(self) -> Path:
        return (self.admin_key_dir or self.bot_key_file.parent) / "admin.key"


def load_settings(flags: Mapping[str, Any], config: Path | None = None) -> Settings:
    """Load the settings. A flag that is None or False counts as not given."""
    text = read_text(config) if config else ""
    in_file = _parse(text, config) if config else {}
    given = {name: value for name, value in flags.items() if not is_unset(value)}
    environment = EnvSettingsSource(Settings)

    class Layered(Settings):
        @classmethod
        def settings_customise_sources(cls, *_: Any, **__: Any) -> tuple[Any, ...]:
            return InitSettingsSource(cls, given), environment, InitSettingsSource(cls, in_file)

    try:
        return Layered()
    except SettingsError as error:
        raise PlayhallError(f"bad setting in the environment: {error}") from None
    except ValidationError as error:
        path = [str(step) for step in error.errors()[0]["loc"]]
        if path[0] in given:
            source = f"--{path[0].replace('_', '-')}"
        elif _is_set(environment(), path):
            source = f"PLAYHALL_{'__'.join(path).upper()}"
        else:
            source = f"{config}, line {_line_of(path, text)}"
        raise PlayhallError(f"{source}: {explain(error, unknown='setting')}") from None


def _parse(text: str, config: Path) -> dict[str, Any]:
    try:
        values = {name.replace("-", "_"): value for name, value in tomllib.loads(text).items()}
    except tomllib.TOMLDecodeError as error:
        last_line = len(text.rstrip().splitlines())
        cause = str(error).replace("at end of document", f"at line {last_line}")
        raise PlayhallError(f"{config} is not valid TOML: {cause}") from None
    # A path in the file means the same wherever the server is started from.
    for name in ("data_dir", "db", "key_file", "admin_key_dir", "tls_cert", "tls_key"):
        if isinstance(value := values.get(name), str) and "://" not in value:
            values[name] = str(config.parent / Path(value).expanduser())
    return values


def _is_set(values: Mapping[str, Any], path: list[str]) -> bool:
    found = values.get(path[0])
    return path[-1] in found if isinstance(found, dict) else found is not None


def _line_of(path: list[str], text: str) -> int:
    for name in reversed(path):
        key = re.escape(name).replace("_", "[_-]")
        if found := re.search(rf"^[^#=\n]*\b{key}\b", text, re.MULTILINE):
            return text.count("\n", 0, found.start()) + 1
    return 1
