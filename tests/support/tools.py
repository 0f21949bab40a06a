"""Programs from conda-forge, and the chart that they check."""

import subprocess
import sys
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[2]
CHART = ROOT / "deploy/helm"


@cache
def tool(name):
    """Return the `bin` folder of one of the tools that scripts/tool.py lists."""
    return Path(subprocess.check_output([sys.executable, ROOT / "scripts/tool.py", name], text=True).strip())
