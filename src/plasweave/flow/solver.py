"""Solves a PuLP problem, on PuLP 3 or 4, and says truly how far the solver got.

HiGHS is fed in process and keeps its model, so solving again after adding constraints or changing
the objective or bounds costs little. Any other solver goes through PuLP's own adapter.
"""

import inspect
import itertools
import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal

import highspy
import numpy as np
import pulp

from plasweave.errors import PlasweaveError

Status = Literal["optimal", "infeasible", "work limit", "time limit"]
"""`optimal` is within the gap asked for; `infeasible` also means that nothing beats the cutoff."""

_HIGHS_STATUS: dict[Any, Status] = {
    highspy.HighsModelStatus.kOptimal: "optimal",
    highspy.HighsModelStatus.kInfeasible: "infeasible",
    highspy.HighsModelStatus.kSolutionLimit: "work limit",
    highspy.HighsModelStatus.kInterrupt: "work limit",
    highspy.HighsModelStatus.kTimeLimit: "time limit",
}


@dataclass(frozen=True)
class Limits:
    gap: float = 0.0
    nodes: int = 2**31 - 1
    """Of HiGHS's search tree. Unlike seconds, this stops every run at the same point."""
    seconds: float = math.inf
    steps: float = math.inf
    """Times that HiGHS stops to check its limits: as repeatable, and it bounds the root too."""


@dataclass(frozen=True)
class Outcome:
    status: Status
    bound: float
    """No solution has a better objective."""
    objective: float | None = None
    """None where no solution was found."""
    values: dict[str, float] = field(default_factory=dict)
    """By variable name."""
    iterations: int = 0
    """Of HiGHS's simplex: a measure of work that is the same on every run, as are steps."""
    steps: int = 0


class Solver:
    """Holds one bounded problem. Constraints may be added between solves, but not changed."""

    def __init__(self, problem: pulp.LpProblem, name: str = "HiGHS", **options: object) -> None:
        """`options` are HiGHS's own."""
        self._problem, self._name = problem, name
        self._sign = -1.0 if problem.sense == pulp.LpMaximize else 1.0
        self._columns: dict[str, int] = {}
        self._highs = highspy.Highs()
        self._set(output_flag=False, threads=1, **options)

    def solve(
        self,
        limits: Limits,
        *,
        start: Mapping[str, float] | None = None,
        cutoff: float | None = None,
        relaxed: bool = False,
    ) -> Outcome:
        """`start` is a solution by variable name; solutions no better than `cutoff` may be missed;
        `relaxed` lets integers take any value.
        """
        if self._name != "HiGHS":
            return self._solve_elsewhere(limits, start, relaxed)
        self._load_columns(relaxed)
        self._load_rows()
        ceiling = math.inf if cutoff is None or relaxed else self._sign * cutoff
        self._set(
            mip_rel_gap=limits.gap,
            mip_max_nodes=limits.nodes,
            # For a relaxation, HiGHS counts the time of all earlier solves too.
            time_limit=max(limits.seconds, 0.0) + (self._highs.getRunTime() if relaxed else 0.0),
            objective_bound=ceiling,
        )
        if start:
            columns = np.array([self._columns[name] for name in start], dtype=np.int32)
            self._highs.setSolution(len(start), columns, np.array(list(start.values()), float))
        self._highs.cbMipInterrupt.clear()
        steps = itertools.count()
        self._highs.cbMipInterrupt.subscribe(lambda at: at.interrupt(next(steps) >= limits.steps))
        self._highs.run()
        outcome = self._outcome(ceiling, integral=not relaxed and bool(self._problem.isMIP()))
        return replace(outcome, steps=next(steps))

    def _set(self, **options: Any) -> None:
        for option, value in options.items():
            if self._highs.setOptionValue(option, value) != highspy.HighsStatus.kOk:
                raise ValueError(f"HiGHS refuses {option}={value!r}")

    def _load_columns(self, relaxed: bool) -> None:
        variables = self._problem.variables()
        columns = np.array(
            [self._columns.setdefault(v.name, len(self._columns)) for v in variables], np.int32
        )
        new = len(self._columns) - self._highs.getNumCol()
        self._highs.addVars(new, np.zeros(new), np.zeros(new))
        costs = {variable.name: cost for variable, cost in self._problem.objective.items()}
        lower = [-math.inf if v.lowBound is None else v.lowBound for v in variables]
        upper = [math.inf if v.upBound is None else v.upBound for v in variables]
        integer = [v.cat == pulp.LpInteger and not relaxed for v in variables]
        count = len(columns)
        self._highs.changeColsBounds(count, columns, np.array(lower, float), np.array(upper, float))
        self._highs.changeColsIntegrality(count, columns, np.array(integer, np.uint8))
        self._highs.changeColsCost(
            count, columns, self._sign * np.array([costs.get(v.name, 0.0) for v in variables])
        )
        self._highs.changeObjectiveOffset(self._sign * self._problem.objective.constant)

    def _load_rows(self) -> None:
        rows = self._problem.constraints()[self._highs.getNumRow() :]
        terms = [[(self._columns[v.name], a) for v, a in row.items() if a] for row in rows]
        flat = [term for row in terms for term in row]
        self._highs.addRows(
            len(rows),
            np.array([-math.inf if r.sense == pulp.LpConstraintLE else -r.constant for r in rows]),
            np.array([math.inf if r.sense == pulp.LpConstraintGE else -r.constant for r in rows]),
            len(flat),
            np.cumsum([0, *map(len, terms)], dtype=np.int32)[:-1],
            np.array([column for column, _ in flat], np.int32),
            np.array([coefficient for _, coefficient in flat], float),
        )

    def _outcome(self, ceiling: float, integral: bool) -> Outcome:
        verdict, info = self._highs.getModelStatus(), self._highs.getInfo()
        if verdict not in _HIGHS_STATUS:
            raise PlasweaveError(f"HiGHS failed: {self._highs.modelStatusToString(verdict)}")
        status, iterations = _HIGHS_STATUS[verdict], max(info.simplex_iteration_count, 0)
        if status == "infeasible":
            return Outcome(status, self._sign * ceiling, iterations=iterations)
        if integral:
            floor = min(info.mip_dual_bound, ceiling)
        else:
            floor = info.objective_function_value if status == "optimal" else -math.inf
        if info.primal_solution_status != highspy.kSolutionStatusFeasible:
            return Outcome(status, self._sign * floor, iterations=iterations)
        values = dict(zip(self._columns, self._highs.getSolution().col_value, strict=True))
        objective = self._sign * info.objective_function_value
        return Outcome(status, self._sign * floor, objective, values, iterations)

    def _solve_elsewhere(
        self, limits: Limits, start: Mapping[str, float] | None, relaxed: bool
    ) -> Outcome:
        variables = self._problem.variables()
        for variable in variables if start else ():
            variable.setInitialValue((start or {}).get(variable.name, 0), check=False)
        seconds = None if math.isinf(limits.seconds) else max(math.ceil(limits.seconds), 1)
        options = {"gapRel": limits.gap, "warmStart": bool(start)}
        solver = find_solver(self._name, mip=not relaxed, timeLimit=seconds, **options)
        try:
            result = self._problem.solve(solver)
        except Exception as error:  # each solver has its own kind, as for a lapsed licence
            raise PlasweaveError(f"the solver {self._name} failed: {error}") from error
        status, solved = _verdict(self._problem, result)
        unknown = -self._sign * math.inf
        if not solved:
            return Outcome(status, -unknown if status == "infeasible" else unknown)
        objective = float(self._problem.objective.value())
        slack = 0.0 if relaxed else limits.gap * abs(objective)
        bound = objective - self._sign * slack if status == "optimal" else unknown
        return Outcome(status, bound, objective, {v.name: v.varValue or 0.0 for v in variables})


def find_solver(name: str, **options: object) -> Any:
    """PuLP's adapter, given those of the options that it takes."""
    if name not in pulp.listSolvers() or not pulp.getSolver(name, msg=False).available():
        installed = ", ".join(pulp.listSolvers(onlyAvailable=True))
        raise PlasweaveError(f"the solver {name} is not installed; PuLP finds {installed}")
    taken = inspect.signature(type(pulp.getSolver(name, msg=False))).parameters
    return pulp.getSolver(name, msg=False, **{k: v for k, v in options.items() if k in taken})


def _verdict(problem: pulp.LpProblem, result: Any) -> tuple[Status, bool]:
    """The status, and whether there is a solution."""
    if isinstance(result, int):
        # PuLP 3 returns "optimal" after a timeout too; only sol_status tells them apart.
        optimal = problem.sol_status == pulp.LpSolutionOptimal
        solved = optimal or problem.sol_status == pulp.LpSolutionIntegerFeasible
        infeasible = result == pulp.LpStatusInfeasible
    else:
        optimal = result.status.name in ("Optimal", "GapLimit")
        solved, infeasible = result.has_solution, result.status.name == "Infeasible"
    return "optimal" if optimal else "infeasible" if infeasible else "time limit", solved
