import signal
import subprocess
import sys

import pytest


@pytest.fixture
def command(tmp_path):
    """Runs the package's `bouton` command in a folder of its own."""

    def run(*words, **more):
        line = [sys.executable, "-m", "bouton", *map(str, words)]
        return subprocess.run(line, cwd=tmp_path, capture_output=True, text=True, timeout=60, **more)

    return run


@pytest.fixture(autouse=True)
def interruptible():
    """A shell starts its background jobs with Ctrl-C ignored, and some tests press it."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
