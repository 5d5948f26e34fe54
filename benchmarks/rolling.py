"""Parsing and rolling, and starting up, against the d20 package.

python -m venv FOLDER && FOLDER/bin/pip install d20
python benchmarks/rolling.py FOLDER
"""

import json
import subprocess
import sys
import time
from pathlib import Path
from statistics import median

TIMING = """
import json, time, {package} as dice
forms = ["1d20+{{}}", "3d6+{{}}", "4d6kh3+{{}}", "2d20kl1-{{}}", "(2d6+{{}})*2"]
repeated = [form.format(3) for form in forms] * 1000
fresh = [form.format(n) for n in range(1000) for form in forms]
def seconds(expressions):
    start = time.process_time()
    for each in expressions:
        dice.roll(each).total
    return time.process_time() - start
dice.roll("1d4")
print(json.dumps([seconds(repeated), seconds(fresh)]))
"""


def rolling(python, package):
    return json.loads(subprocess.check_output([python, "-c", TIMING.format(package=package)]))


def wall(*command):
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


def main():
    peer, derring = Path(sys.argv[1], "bin", "python"), Path(sys.executable).with_name("derring")
    rounds = [(*rolling(peer, "d20"), *rolling(sys.executable, "derring")) for _ in range(3)]
    their_repeated, their_fresh, repeated, fresh = map(min, zip(*rounds, strict=True))
    print(f"repeated expressions: {their_repeated / repeated:.1f} times as fast as d20")
    print(f"fresh expressions:    {their_fresh / fresh:.1f} times as fast as d20")
    starts = [(wall(peer, "-c", "import d20"), wall(derring, "roll", "d20")) for _ in range(15)]
    theirs, ours = map(median, zip(*starts, strict=True))
    print(f"derring roll d20:     {ours / theirs:.2f} times as long as importing d20 ({ours * 1000:.0f} ms)")


if __name__ == "__main__":
    main()
