"""The entry point. It imports only the command that is asked for, so that it starts quickly."""

import gc
import os
import sys
from importlib import import_module

from plasweave import __version__

# A command's module under `cli`, its function there, and what it does.
COMMANDS = {
    "run": ("run", "command", "Find each isolate's plasmids and genes, and who shares them."),
    "features": ("stages", "features", "Read assemblies and measure their contigs."),
    "classify": ("stages", "classify", "Give each contig a plasmid probability."),
    "weave": ("stages", "weave", "Bin contigs into plasmids by plasweave's own method."),
    "flow": ("stages", "flow", "Bin contigs into plasmids by PlasBin-flow's network flow."),
    "walks": ("stages", "walks", "Bin contigs into plasmids by gplas2's random walks."),
    "annotate": ("stages", "annotate", "Place resistance genes and replicons on plasmids."),
    "evaluate": ("stages", "evaluate", "Score bins against closed genomes."),
    "compare": ("compare", "command", "Score one table of bins against another, as PlasEval does."),
    "results": ("stages", "results", "Write each sample's result files from stage folders."),
    "report": ("report", "command", "Write the cohort's tables and page from samples' results."),
    "train": ("train", "command", "Widen the model with known genomes, or build a new one."),
    "tune": ("tune", "command", "Make flow's gene set and thresholds from known plasmids."),
    "sheet": ("sheet", "command", "Check a sample sheet and print its rows as JSON."),
    "markers": ("markers", "command", "Index newer or other gene databases for --markers."),
}

_THREAD_VARIABLES = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)


def main() -> None:
    # Isolates run in parallel instead. This must come before numpy is imported.
    os.environ.update(dict.fromkeys(_THREAD_VARIABLES, "1"))
    # Start-up and exit would otherwise spend much of their time on plugins and garbage.
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "1"
    gc.set_threshold(50_000)
    code = dispatch(sys.argv[1:])
    gc.freeze()
    sys.exit(code)


def dispatch(arguments: list[str]) -> int:
    """Runs a command line and returns its exit code."""
    name, *rest = arguments or [""]
    if name == "--version":
        print(f"plasweave {__version__}")
        return 0
    if name in ("--help", "-h"):
        print(_usage())
        return 0
    if name not in COMMANDS:
        fault = f"\n\nError: there is no command {name!r}." if name else ""
        print(_usage() + fault, file=sys.stderr)
        return 2

    from plasweave.cli.invoke import invoke

    module, function, summary = COMMANDS[name]
    return invoke(name, getattr(import_module(f"plasweave.cli.{module}"), function), summary, rest)


def _usage() -> str:
    commands = "\n".join(f"  {name:<10}{summary}" for name, (*_, summary) in COMMANDS.items())
    return f"""\
Usage: plasweave COMMAND [OPTIONS] [INPUT]...

  Plasmids, their resistance genes and who shares them, from assembly graphs.
  Start with:  plasweave run assembly.gfa -o results

Commands:
{commands}

Options:
  --version  Show the version.
  --help     Show this, or after a command, that command's options."""
