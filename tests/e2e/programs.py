"""Where the built programs are, and how the tests run them."""

import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CHICANE = ROOT / "build/bin/chicane"
BOT = ROOT / "build/bin/chicane-bot"
PATIENCE = 120  # seconds before a test gives up on a condition; nothing waits this long when all is well


def run(*command):
    return subprocess.run([str(word) for word in command], capture_output=True, text=True, timeout=PATIENCE)
