"""Whole commands: beside gplasCC, and in batches."""

import os
import platform
import re
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from suite.page import Target, Unavailable, table, targets
from suite.peers import true_prediction
from suite.study import Study
from suite.usage import Usage, plasweave_usage, usage_of

PEER_ISOLATES = 3
REPEATS = 3
SMALL_BATCH, LARGE_BATCH = 12, 48


def hardware() -> str:
    listing = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", listing.read_text()) if listing.exists() else None
    return (
        f"Measured on {named[1] if named else platform.machine()}, {os.cpu_count()} cores, "
        f"{platform.system()}, Python {platform.python_version()}."
    )


def model_option(study: Study) -> list[object]:
    return ["--model", study.model] if study.model else []


def beside_gplascc(study: Study) -> Iterator[str]:
    if not study.gplascc:
        raise Unavailable("gplasCC's program was not given")
    isolates = study.sample(study.usual_isolates()[:PEER_ISOLATES])
    used = {isolate: _three_commands(study, isolate) for isolate in isolates}
    columns = ["Isolate", "gplasCC's binning", "`plasweave run`", "`plasweave walks`"]
    yield table(columns, ([isolate, *map(_spelt, three)] for isolate, three in used.items()))
    yield hardware()
    peer, run, walks = zip(*used.values(), strict=True)

    def times_as_fast(ours: tuple[Usage, ...]) -> float:
        return median(theirs.cpu / own.cpu for theirs, own in zip(peer, ours, strict=True))

    yield targets(
        Target("A whole run: times as fast as gplasCC's binning", times_as_fast(run), 40),
        Target("A whole run: CPU seconds", median(u.cpu for u in run), 1.1, at_most=True),
        Target("A whole run: peak MB", max(u.megabytes for u in run), 300, at_most=True),
        Target("walks: times as fast as gplasCC", times_as_fast(walks), 50),
    )


def _spelt(used: Usage) -> str:
    return f"{used.cpu:.2f} s CPU, {used.wall:.2f} s wall, {used.megabytes:.0f} MB"


def _three_commands(study: Study, isolate: str) -> tuple[Usage, Usage, Usage]:
    graph, common = study.graph(isolate), ["-o", "out", "--threads", 1, *model_option(study)]
    with tempfile.TemporaryDirectory() as folder:
        prediction = true_prediction(study, isolate, Path(folder))
        peer = [study.gplascc, "-i", graph, "-P", prediction, "-n", isolate, "-o", "."]
        return (
            usage_of(peer, Path(folder)),
            plasweave_usage("run", graph, *common, repeats=REPEATS),
            plasweave_usage("walks", graph, "--scores", prediction, *common, repeats=REPEATS),
        )


def batch(study: Study) -> Iterator[str]:
    """The large batch is the small one under several names, so only the count differs."""
    isolates = study.sample(study.usual_isolates()[:SMALL_BATCH])
    few, many = len(isolates), len(isolates) * LARGE_BATCH // SMALL_BATCH
    used = {}
    with tempfile.TemporaryDirectory() as folder:
        copies = [Path(folder) / f"s{number}.gfa" for number in range(many)]
        for number, copy in enumerate(copies):
            shutil.copyfile(study.graph(isolates[number % few]), copy)
        for count, threads in ((few, 1), (many, 1), (many, 2)):
            options = ["-o", "out", "--threads", threads, *model_option(study)]
            used[count, threads] = plasweave_usage(
                "run", *copies[:count], *options, repeats=REPEATS
            )
    rows = ([*key, u.cpu / key[0], u.wall, u.megabytes] for key, u in used.items())
    columns = ["Isolates", "Threads", "CPU seconds an isolate", "Wall seconds"]
    yield table([*columns, "Peak MB of a process"], rows)
    yield hardware()
    small, large, parallel = used.values()
    yield targets(
        Target("CPU seconds an isolate", large.cpu / many, 0.5, at_most=True),
        Target("Peak memory, large batch over small", large.megabytes / small.megabytes, 1.1, True),
        Target("Times as fast on two cores", large.wall / parallel.wall, 1.8),
        Target("Wall seconds of `--version`", _start_up("--version"), 0.2, at_most=True),
        Target("Wall seconds of `--help`", _start_up("--help"), 0.2, at_most=True),
    )
    yield f"`run --help`, which builds its options first, takes {_start_up('run', '--help'):.2f} s."


def _start_up(*arguments: str) -> float:
    return plasweave_usage(*arguments, repeats=5).wall
