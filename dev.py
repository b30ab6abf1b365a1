"""Sets up `.venv` if need be, then runs a task: `python dev.py example | test [PYTEST ARGS] | lint`."""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
EVERYTHING = ".[bench,cluster,dev,lab,llm,lsp]"
TASKS = {
    "example": (
        ".",
        [
            ["cupping", "check", "--exit-zero", "examples/library"],
            ["cupping", "summarize", "examples/library"],
        ],
    ),
    "test": (EVERYTHING, [["pytest", *sys.argv[2:]]]),
    "lint": (EVERYTHING, [["ruff", "check"], ["ruff", "format", "--check"], ["mypy", "--strict"]]),
}


def run(program: str, *arguments: str) -> None:
    environment = os.environ | {"PATH": f"{PROGRAMS}{os.pathsep}{os.environ.get('PATH', '')}"}
    if status := subprocess.call([PROGRAMS / program, *arguments], cwd=ROOT, env=environment):
        sys.exit(status)


def install(requirement: str) -> None:
    wanted = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    stamp = VENV / f"installed{requirement}.txt"
    if stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(f"Installing into {VENV.name} ...", file=sys.stderr)
    if not PROGRAMS.exists():
        venv.create(VENV, with_pip=True)
    options = ("--quiet", "--quiet", "--no-compile", "--disable-pip-version-check")
    run("python", "-m", "pip", "install", *options, "-c", "constraints.txt", "-e", requirement)
    stamp.write_bytes(wanted)


if __name__ == "__main__":
    if len(sys.argv) < 2 or sys.argv[1] not in TASKS:
        sys.exit(__doc__)
    requirement, commands = TASKS[sys.argv[1]]
    install(requirement)
    for command in commands:
        run(*command)
