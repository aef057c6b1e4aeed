"""The batch calls from Python through ctypes, against the same calls from C.

usage: python3 bench/python_batches.py PATH/TO/libfoewit.so

python_scenes.c, compiled here with cc, makes each scene twice: one for each language to step.
"""

import ctypes
import subprocess
import sys
import tempfile
import time
from ctypes import Structure, byref, c_float, c_void_p
from pathlib import Path
from typing import Callable


class Vec2(Structure):
    _fields_ = [("x", c_float), ("y", c_float)]


class Address(c_void_p):
    """Stays a pointer when read from a structure, where a c_void_p would become an int."""


class Scene(Structure):
    _fields_ = [(name, Address) for name in ("object", "inputs", "outputs", "statuses")]


ROUNDS, CALLS = 5, 10
HERE, LIBRARY = Path(__file__).resolve().parent, Path(sys.argv[1]).resolve()
fw = ctypes.CDLL(str(LIBRARY))

# Each batch's usual size, and its call.
BATCHES: dict[str, tuple[int, Callable[[Scene, int], object]]] = {
    "paths": (100, lambda s, n: fw.fw_search_find_many(
        s.object, s.inputs, n, s.outputs, s.statuses)),
    "fields": (1000, lambda s, n: fw.fw_field_next_many(s.object, s.inputs, n, s.outputs)),
    "agents": (10000, lambda s, n: fw.fw_agents_step_all(s.object, s.inputs, 1)),
    "bullets": (10000, lambda s, n: fw.fw_bullets_step(s.object, Vec2(0, 0))),
    "bodies": (1000, lambda s, n: fw.fw_body_move_many(s.object, s.outputs, n)),
    "crowd": (1000, lambda s, n: fw.fw_crowd_step(s.object)),
}


def compare(scenes: ctypes.CDLL, name: str, count: int) -> None:
    call, repeat = BATCHES[name][1], scenes[f"{name}_repeat"]
    ours, theirs = Scene(), Scene()
    statuses = [scenes[f"{name}_make"](byref(scene), count) for scene in (ours, theirs)]
    in_python, in_c = [], []
    for _ in range(ROUNDS):
        start = time.thread_time()
        statuses += [call(ours, count) for _ in range(CALLS)]
        middle = time.thread_time()
        statuses.append(repeat(byref(theirs), count, CALLS))
        in_c.append(time.thread_time() - middle)
        in_python.append(middle - start)
    if any(statuses):
        sys.exit(f"{name}: a call failed")
    python, c = (min(times) / CALLS * 1e6 for times in (in_python, in_c))
    print(f"{name:8}{count:7}{python:11.1f}{c:11.1f}{python / c:8.2f}")


with tempfile.TemporaryDirectory() as folder:
    subprocess.run(["cc", "-O2", "-shared", "-fPIC", "-I", HERE.parent / "include",
                    HERE / "python_scenes.c", LIBRARY, "-o", f"{folder}/scenes.so"], check=True)
    compiled = ctypes.CDLL(f"{folder}/scenes.so")
print(f"Microseconds a call, the best of {ROUNDS} rounds")
print("batch     items     Python          C   ratio")
for batch, (usual, _) in BATCHES.items():
    for size in (10, usual, 10 * usual):
        compare(compiled, batch, size)
