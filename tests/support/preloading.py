"""Building a small C library that changes what a server's processes see of the machine."""

import shutil
import subprocess
from pathlib import Path


def compiled(source, folder, **paths):
    """Return the library, in `folder`. Each keyword is a macro, for a path that it will open."""
    compiler = shutil.which("cc")
    assert compiler, "These tests need a C compiler, as `cc`."
    library = Path(folder) / Path(source).with_suffix(".so").name
    macros = [f'-D{name}="{path}"' for name, path in paths.items()]
    subprocess.run([compiler, "-shared", "-fPIC", "-pthread", *macros, "-o", library, source], check=True)
    return library
