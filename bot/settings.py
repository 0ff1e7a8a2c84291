"""Settings from the environment, or else from `.env` in the working folder."""

import codecs
import io
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Literal

from dotenv import dotenv_values
from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, SecretStr, ValidationError

from rules.model import explain


class BadSettings(Exception):
    """The message says which setting is wrong, and never holds the token."""


class Settings(BaseModel):
    token: SecretStr | None = Field(default=None, alias="DISCORD_TOKEN")
    database: Annotated[Path, AfterValidator(Path.expanduser)] = Field(default=Path("trusty.db"), alias="TRUSTY_DB")
    rate_limit: int = Field(default=120, ge=0, le=1_000_000, alias="TRUSTY_RATE_LIMIT")
    log_level: Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR"], BeforeValidator(str.upper)] = Field(
        default="INFO", alias="TRUSTY_LOG_LEVEL"
    )


def load(environment: Mapping[str, str], env_file: Path = Path(".env")) -> Settings:
    sources = (_read(env_file), environment)
    given = {name: value.strip() for source in sources for name, value in source.items() if value and value.strip()}
    try:
        return Settings.model_validate(given)
    except ValidationError as error:
        first = error.errors()[0]
        raise BadSettings(explain(first, str(first["loc"][0]))) from None


def _read(env_file: Path) -> Mapping[str, str | None]:
    if not env_file.is_file():
        return {}
    try:
        content = env_file.read_bytes()
        # Windows PowerShell writes UTF-16 when a command's output is redirected.
        text = content.decode(
            "utf-16" if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else "utf-8-sig"
        )
    except UnicodeDecodeError:
        raise BadSettings(f"{env_file} is not UTF-8 text. Save it again as UTF-8.") from None
    except OSError as error:
        raise BadSettings(f"Cannot read {env_file}: {error.strerror}.") from None
    return dotenv_values(stream=io.StringIO(text, newline=None))
