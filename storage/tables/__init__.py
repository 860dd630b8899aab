"""SQL tables, a module per feature. Each change to one needs a migration."""

import pkgutil
from importlib import import_module

from sqlalchemy import MetaData

from storage.tables.base import metadata


def all_tables() -> MetaData:
    for module in pkgutil.iter_modules(__path__):
        import_module(f"{__name__}.{module.name}")
    return metadata
