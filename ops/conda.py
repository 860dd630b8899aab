"""Install packages from conda-forge: `python conda.py PREFIX CACHE SPEC...`. Run by `ops.programs`."""

import asyncio
import os
import sys
from pathlib import Path

from rattler import Gateway, VirtualPackage, install, solve


async def fill(prefix: Path, cache: Path, specs: list[str]) -> None:
    gateway = Gateway(cache_dir=cache / "index")
    records = await solve(["conda-forge"], specs, gateway=gateway, virtual_packages=VirtualPackage.detect())
    await install(records, prefix, cache_dir=cache / "packages", show_progress=False)


def main() -> None:
    prefix, cache, *specs = sys.argv[1:]
    status = 0
    try:
        asyncio.run(fill(Path(prefix), Path(cache), specs))
    except Exception as error:  # rattler's errors share no base class
        print(error, flush=True)
        status = 1
    # rattler's own threads outlive the event loop, and can crash an interpreter that is shutting down.
    os._exit(status)


if __name__ == "__main__":
    main()
