import os
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_the_examples_run(tmp_path: Path) -> None:
    examples = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)
    (tmp_path / "scenes").symlink_to(ROOT / "scenes")
    environment = os.environ | {"PYTHONPATH": str(ROOT / "hosts/python")}
    for example in examples:
        subprocess.run([sys.executable, "-W", "error", "-c", example], cwd=tmp_path, env=environment, check=True)
    named = re.findall(r'save\("(.*)"\)', "".join(examples))
    assert named
    assert all((tmp_path / name).stat().st_size > 1000 for name in named)
