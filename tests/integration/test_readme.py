import re
import subprocess
from pathlib import Path

README = Path(__file__).parents[2] / "README.md"


def test_the_readme_s_first_game_prints_what_its_comments_say(server):
    (script,) = re.findall(r"```bash\n(.*?)```", README.read_text(), re.DOTALL)

    played = subprocess.run(
        ["bash", "-eo", "pipefail", "-c", script.replace("http://127.0.0.1:8000", server.url)],
        capture_output=True,
        text=True,
    )

    assert (played.returncode, played.stderr) == (0, "")
    assert played.stdout.split() == re.findall(r"# (\w+)$", script, re.MULTILINE) != []
