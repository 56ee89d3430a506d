"""Settings, from flags or ENTAKU_* variables."""

import os
from pathlib import Path
from urllib.parse import urlsplit

import typer
from pydantic import Field, SecretStr, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="ENTAKU_", str_strip_whitespace=True, hide_input_in_errors=True)

    host: str = "127.0.0.1"
    port: int = Field(8000, ge=0, le=65535)
    data_dir: Path = Field(default_factory=lambda: Path(typer.get_app_dir("entaku")))
    database_url: SecretStr = SecretStr("")
    host_key: SecretStr = SecretStr("")
    # The address that players use, when a proxy or tunnel is in front. Its path is the sub-path to serve under.
    public_url: str = ""
    # Whose X-Forwarded-For and X-Forwarded-Proto are believed.
    trusted_proxies: str = "127.0.0.1,::1"
    # Commands a second for each seat. 0 turns the limit off.
    rate_limit: float = Field(20, ge=0)
    # Seconds that a table with nobody at it stays in memory.
    idle_seconds: float = Field(120, gt=0)
    # The one host that is asked for a pasted link and for the official lists. Empty turns that off.
    character_host: str = "https://lhrpg.com"
    # The simulator's processes: one for each core but the server's own, up to four.
    simulator_workers: int = Field(max(1, min(4, (os.cpu_count() or 1) - 1)), ge=1, le=60)

    @field_validator("public_url")
    @classmethod
    def _whole_address(cls, url: str) -> str:
        parts = urlsplit(url)
        if url and (parts.scheme not in ("http", "https") or not parts.netloc):
            raise ValueError("must be a whole address, such as https://example.org/entaku")
        return url.rstrip("/")

    @property
    def root(self) -> str:
        """The sub-path, such as "/entaku", or nothing."""
        return urlsplit(self.public_url).path

    @property
    def local_only(self) -> bool:
        return not self.public_url and (self.host in ("localhost", "::1") or self.host.startswith("127."))
