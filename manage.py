#!/usr/bin/env python3
"""Run a Trivet command from a checkout: `python3 manage.py --help`.

The first run makes `.venv` from the pinned requirements. This file uses the standard library only.
"""

import fcntl
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / "bin" / "python"
OLDEST_PYTHON = (3, 11)


def is_installed(requirements: str) -> bool:
    stamp = VENV / f"{requirements}.installed"
    return PYTHON.exists() and stamp.exists() and stamp.read_bytes() == (ROOT / requirements).read_bytes()


def run_step(command: "list[str]", remedy: str) -> None:
    # Standard output belongs to the command: with --json it holds nothing else.
    if subprocess.run(command, stdin=subprocess.DEVNULL, stdout=sys.stderr, check=False).returncode:
        sys.exit(f"Set-up failed. {remedy}")


def install(requirements: str) -> None:
    with (ROOT / ".venv.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if is_installed(requirements):
            return
        print(f"Installing {requirements} into .venv. This takes a minute or two, once.", file=sys.stderr)
        if not (PYTHON.exists() and (VENV / "bin" / "pip").exists()):
            run_step(
                [sys.executable, "-m", "venv", "--clear", str(VENV)],
                "Python could not make a virtual environment. On Debian or Ubuntu, install python3-venv.",
            )
        run_step(
            [str(PYTHON), "-m", "pip", "install", "--quiet", "--no-deps", "-r", str(ROOT / requirements)],
            "pip could not install the requirements. Check the network and run the command again.",
        )
        (VENV / f"{requirements}.installed").write_bytes((ROOT / requirements).read_bytes())


def main() -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Trivet needs Python 3.11 or later; this is {sys.version.split()[0]}.")
    needed = ["requirements.txt", *(["requirements-dev.txt"] if sys.argv[1:2] == ["test"] else [])]
    for requirements in needed:
        if not is_installed(requirements):
            install(requirements)
    if Path(sys.prefix).resolve() != VENV.resolve():
        os.execv(PYTHON, [str(PYTHON), str(ROOT / "manage.py"), *sys.argv[1:]])

    from ops.cli import main as run_command

    run_command()


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
