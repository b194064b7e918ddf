"""Runs each example in the manual. The one for python-chess needs the `crossroads` program on the path."""

import re
import subprocess
import sys

# Something that each example prints, in the manual's order.
PRINTED = [
    r"^Outcome\(termination=.*\n1\. e3 ",
    r"^$",
    r"^(\S+ [+-]\d+ 0\.\d+\n){3}[a-f]\d[a-f]\d\n$",
    r"^Ann e2e3 Red resigns bknhcv/pppooo/6/6/6/4P1/",
    r"^[1-9]\d* games",
    r"player_0 -?[01]",
    r"^PovScore\(Cp\(.*\n(1-0|0-1|1/2-1/2)\n$",
]


def test_the_examples_run(repository, tmp_path):
    manual = (repository / "docs/python.md").read_text(encoding="utf-8")
    examples = re.findall(r"```python\n(.*?)```", manual, re.DOTALL)
    for example, printed in zip(examples, PRINTED, strict=True):
        run = subprocess.run([sys.executable, "-c", example], cwd=tmp_path, capture_output=True, text=True)
        # python-chess only logs the lines that it cannot read.
        assert (run.returncode, run.stderr) == (0, ""), example
        assert re.search(printed, run.stdout, re.DOTALL), run.stdout
