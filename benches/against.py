#!/usr/bin/env python3
"""Time `approach` in two builds of Armspan, on the dungeon and on one with ten times the squares.

usage: benches/against.py EARLIER LATER

Each figure is processor milliseconds for one question over the pipe, as a mean over the first five creatures of a size.
"""
import json
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

Json = dict[str, Any]


def run(program: str, file: Path, requests: list[Json]) -> tuple[float, list[Json]]:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    lines = "".join(f"{json.dumps(request)}\n" for request in requests)
    output = subprocess.run([program, "pipe", file], input=lines, text=True, capture_output=True, check=True).stdout
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, list(map(json.loads, output.splitlines()))


def milliseconds(program: str, file: Path, requests: list[Json]) -> float:
    """The questions are asked over and over until loading is a small part of the time, and loading is taken off."""
    load, times = min(run(program, file, [])[0] for _ in range(3)), 1
    while (taken := run(program, file, requests * times))[0] < 0.5 + 5 * load:
        times *= 4
    assert all(answer["answer"] == "approach" for answer in taken[1])
    return 1000 * (taken[0] - load) / (times * len(requests))


def main(earlier: str, later: str) -> None:
    for scene in (["150", "200", "5"], ["475", "2000", "5"]):
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "dungeon.toml")
            file.write_bytes(subprocess.check_output([Path(__file__).parent.parent / "scripts/make-scene", *scene]))
            creatures = run(later, file, [{"ask": "board"}])[1][0]["encounter"]["creature"]
            for size in ("medium", "large"):
                for name, pick in (("nearest", min), ("farthest", max)):
                    requests = []
                    for own in [it for it in creatures if it["size"] == size][:5]:
                        foes = [it for it in creatures if it["side"] != own["side"]]
                        foe = pick(foes, key=lambda it: sum((a - b) ** 2 for a, b in zip(it["at"], own["at"])))
                        requests.append({"ask": "approach", "attacker": own["name"], "target": foe["name"]})
                    old, new = (milliseconds(program, file, requests) for program in (earlier, later))
                    print(f"{scene[0]} squares, {size}, {name} foe: {old:.2f} and {new:.2f} ms, {old / new:.0f} times")


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)
