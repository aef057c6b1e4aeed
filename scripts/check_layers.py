"""Fails when an include points up or across the layers that docs/architecture.md describes."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# What each part of the library may use, besides itself.
MIDDLE = {"core", "grid", "path", "steer", "decide"}
LIBRARY: dict[str, set[str]] = {
    "core": set(),
    "grid": {"core"},
    "path": {"core", "grid"},
    "steer": {"core", "grid", "path"},
    "decide": {"core"},
    "squad": MIDDLE,
    "tactics": MIDDLE,
    "bullets": MIDDLE,
    "platform": MIDDLE,
}
INLINE_HELPERS = {"core/memory.h", "core/arena.h", "core/numbers.h"}
LIBC = {"ctype.h", "errno.h", "float.h", "inttypes.h", "limits.h", "math.h", "stdalign.h",
        "stdarg.h", "stdbool.h", "stddef.h", "stdint.h", "stdio.h", "stdlib.h", "string.h"}
INTRINSICS = {"immintrin.h", "intrin.h"}
INCLUDE = re.compile(r'^\s*#\s*include\s+([<"])(.+?)[>"]', re.MULTILINE)
DEFINITION = re.compile(r"^(?!static)\w.*?\b(fw_\w+)\([^;{]*\{", re.MULTILINE)


def header_layers() -> dict[str, str]:
    """A public header belongs to the part that defines most of its functions."""
    homes = {name: path.relative_to(ROOT).parts[1] for path in ROOT.glob("src/**/*.c")
             for name in DEFINITION.findall(path.read_text())}
    layers = {}
    for header in ROOT.glob("include/foewit/*.h"):
        found = [homes[name] for name in re.findall(r"\b(fw_\w+)\(", header.read_text())
                 if name in homes]
        if found:
            layers[f"foewit/{header.name}"] = max(sorted(found), key=found.count)
    return layers


def is_allowed(path: Path, name: str, is_system: bool, layers: dict[str, str]) -> bool:
    top, part = path.parts[:2]
    folder = name.split("/")[0]
    is_public = folder == "foewit"
    is_neighbour = ".." not in name and (ROOT / path.parent / name).exists()
    if top in ("src", "include"):
        part = layers.get(f"foewit/{path.name}", "") if top == "include" else part
        if is_system:
            return name in LIBC | INTRINSICS
        if top == "include" and ("formats" in path.parts or not part):
            return is_public
        return is_neighbour or layers.get(name, folder) in LIBRARY[part] | {part}
    if top == "formats":
        is_own = ".." not in name and (ROOT / top / name).exists()
        return is_system or is_public or is_neighbour or is_own or name in INLINE_HELPERS
    if top == "games":
        if is_system:
            return name in LIBC or path.name == "content_disk.c"
        return is_public or is_neighbour or folder in ("common", part)
    if is_system:
        return name in LIBC or part not in ("shell", "web")
    return is_public or folder == "common" or "/" not in name or part in ("cli", "pack")


def main() -> int:
    layers = header_layers()
    faults = 0
    for top in ("include", "src", "formats", "games", "apps"):
        for file in sorted(ROOT.glob(f"{top}/**/*.[ch]")):
            path = file.relative_to(ROOT)
            for bracket, name in INCLUDE.findall(file.read_text()):
                if not is_allowed(path, name, bracket == "<", layers):
                    print(f"{path}: may not include {name}")
                    faults += 1
    umbrella = (ROOT / "include/foewit/foewit.h").read_text()
    for name in sorted(layers):
        if name not in umbrella:
            print(f"include/foewit/foewit.h: must include {name}")
            faults += 1
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
