"""Checks the includes under a source tree against the layers of docs/architecture.md.

It refuses a folder that is in no layer, an include that points up or is barred, and a cycle between folders.
"""

import os
import re
import sys
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter
from pathlib import Path, PurePosixPath
from typing import Iterator, NamedTuple

# From the top down. Folders on one line may include each other, as long as that makes no cycle.
SERVER = [
    ["server/cli", "server/reader"],
    ["server/daemon"],
    ["server/api"],
    ["server/http", "server/access"],
    ["server/venue"],
    ["server/room"],
    ["server/spaces"],
    ["server/games"],
    ["server/store", "server/net"],
    ["server/import"],
    ["server/geometry", "server/text"],
    ["server/base"],
]
CLIENT = [
    ["client/platform", "client/bot"],
    ["client/app"],
    ["client/view", "client/render", "client/sound", "client/core", "client/net"],
]
SHARED = [["proto"], ["common"]]

# Includes that do not point up, and are refused all the same: from where, to where, and why.
BARRED = [
    (["server/http", "server/access"], ["server/venue", "server/room", "server/spaces", "server/games"],
     "HTTP and access know nothing of the venue; put this in server/api"),
    (["proto/stored"], ["proto/net"], "a change to a message must not change stored bytes"),
]

SOURCE_FOLDERS = "server", "client", "proto", "common"
INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')


class Include(NamedTuple):
    source: PurePosixPath
    line: int
    target: PurePosixPath

    def __str__(self) -> str:
        return f"{self.source}:{self.line}: includes {self.target}"


def is_in(path: PurePosixPath, folders: list[str]) -> bool:
    return any(path.is_relative_to(folder) for folder in folders)


def allowed_folders(path: PurePosixPath) -> list[str]:
    """Its own layer and all below it; none if it is in no layer."""
    for layers in SERVER + SHARED, CLIENT + SHARED:
        for depth, layer in enumerate(layers):
            if is_in(path, layer):
                return [folder for lower in layers[depth:] for folder in lower]
    return []


def find_sources(root: Path) -> list[PurePosixPath]:
    return sorted(PurePosixPath(path.relative_to(root))
                  for folder in SOURCE_FOLDERS for path in (root / folder).rglob("*.[ch]"))


def read_includes(root: Path, source: PurePosixPath) -> Iterator[Include]:
    """Those of the project's own files, by their path from the root."""
    for number, line in enumerate((root / source).read_text(encoding="utf-8").splitlines(), 1):
        if match := INCLUDE.match(line):
            beside = source.parent / match[1]
            target = PurePosixPath(os.path.normpath(beside if (root / beside).is_file() else match[1]))
            if is_in(target, [*SOURCE_FOLDERS, "tests"]):
                yield Include(source, number, target)


def game_of(root: Path, path: PurePosixPath) -> str | None:
    """The game whose server code this is. A game is a folder with a table, common/games/NAME/NAME.h."""
    name = path.parts[2] if is_in(path, ["server/games"]) else None
    return name if name and (root / f"common/games/{name}/{name}.h").is_file() else None


def objection_to(root: Path, include: Include) -> str | None:
    if not is_in(include.target, allowed_folders(include.source)):
        return "it is not in this layer or one below"
    for sources, targets, why in BARRED:
        if is_in(include.source, sources) and is_in(include.target, targets):
            return why
    games = game_of(root, include.source), game_of(root, include.target)
    return "one game may not include another" if all(games) and games[0] != games[1] else None


def folders_joined_by(include: Include) -> tuple[str, str]:
    """Where the two paths part. A folder's own files count as one more of its subfolders, "folder/*"."""
    source, target = (*include.source.parent.parts, "*"), (*include.target.parent.parts, "*")
    depth = len(os.path.commonprefix([source, target])) + 1
    return "/".join(source[:depth]), "/".join(target[:depth])


def find_cycles(includes: list[Include]) -> Iterator[str]:
    graph: dict[str, dict[str, Include]] = defaultdict(dict)
    for include in includes:
        source, target = folders_joined_by(include)
        if source != target:
            graph[source].setdefault(target, include)
    while True:
        try:
            TopologicalSorter(graph).prepare()
            return
        except CycleError as error:
            cycle = error.args[1][::-1]
            steps = [graph[source].pop(target) for source, target in zip(cycle, cycle[1:])]
            yield "\n    ".join([f"a cycle between folders: {' -> '.join(cycle)}", *map(str, steps)])


def find_faults(root: Path) -> Iterator[str]:
    sources = find_sources(root)
    for folder in sorted({source.parent for source in sources if not allowed_folders(source)}):
        yield f"{folder} is in no layer; move its files, or add it to tests/lint/check_layers.py"
    includes = [include for source in sources for include in read_includes(root, source)]
    for include in includes:
        if allowed_folders(include.source) and (objection := objection_to(root, include)):
            yield f"{include}: {objection}"
    yield from find_cycles(includes)


if __name__ == "__main__":
    sys.exit("\n".join(find_faults(Path(sys.argv[1]))) or 0)
