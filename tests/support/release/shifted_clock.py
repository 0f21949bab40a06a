"""Running a server at another date, since tokens, invitations and games in a fixture expire."""

import shutil
import subprocess
import time
from pathlib import Path


def variables_for_date(seconds, folder):
    """Return the environment in which a process's clock runs on from `seconds` since 1970."""
    compiler = shutil.which("cc")
    assert compiler, "The tests of a release's data need a C compiler, as `cc`."
    library, source = Path(folder) / "shifted_clock.so", Path(__file__).with_suffix(".c")
    shift = f"-DSHIFT=({int(seconds - time.time())}L)"
    subprocess.run([compiler, "-shared", "-fPIC", "-pthread", shift, "-o", library, source], check=True)
    return {"LD_PRELOAD": str(library)}
