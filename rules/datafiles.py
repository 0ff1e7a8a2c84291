"""The games' tables, which ship as TOML beside their code."""

import tomllib
from importlib import resources
from typing import Any


def read(package: str, name: str) -> dict[str, Any]:
    return tomllib.loads(resources.files(package).joinpath(name).read_text(encoding="utf-8"))
