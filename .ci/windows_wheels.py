"""Checks that every dependency has a wheel for Windows, so that `pip install` needs no compiler there.

pip's --platform picks wheels but still reads markers as this machine, so uv does the resolving.
"""

import subprocess
import sys

for python in ("3.11", "3.13"):
    options = ["--python-platform", "windows", "--python-version", python, "--only-binary", ":all:", "--system-certs"]
    command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "--constraint", "constraints.txt"]
    subprocess.run([*command, *options, "--quiet"], check=True, stdout=subprocess.DEVNULL)
    print(f"Windows wheels resolve for Python {python}")
