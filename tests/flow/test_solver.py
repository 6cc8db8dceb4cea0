import numpy as np
import pulp
import pytest

from plasweave.errors import PlasweaveError
from plasweave.flow.solver import Limits, Solver, find_solver

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")


def knapsack(items, rows):
    random = np.random.default_rng(0)
    problem = pulp.LpProblem("knapsack", pulp.LpMaximize)
    taken = [problem.add_variable(f"x{item}", 0, 1, pulp.LpInteger) for item in range(items)]
    for weights in random.integers(1, 100, (rows, items)).tolist():
        problem += pulp.lpDot(weights, taken) <= sum(weights) // 2
    problem.setObjective(pulp.lpDot(random.integers(50, 100, items).tolist(), taken))
    return problem


@pytest.mark.parametrize("name", pulp.listSolvers(onlyAvailable=True))
def test_every_installed_solver_follows_changes_to_the_problem(name):
    problem = pulp.LpProblem("small", pulp.LpMaximize)
    x, y = (problem.add_variable(letter, 0, 3, pulp.LpInteger) for letter in "xy")
    problem += 2 * x + 2 * y <= 7
    problem.setObjective(3 * x + y + 10)
    solver = Solver(problem, name)
    assert solver.solve(Limits(), relaxed=True).bound == pytest.approx(19.5)
    best = solver.solve(Limits(), start={"x": 0, "y": 1})
    assert (best.status, best.objective, best.values) == ("optimal", 19, {"x": 3, "y": 0})
    problem += x <= 1
    assert solver.solve(Limits()).objective == pytest.approx(15)
    problem += y >= 4
    outcome = solver.solve(Limits())
    assert (outcome.status, outcome.objective) == ("infeasible", None)


def test_a_timeout_keeps_the_start_and_is_not_called_optimal():
    start = {f"x{item}": float(item < 3) for item in range(100)}
    outcome = Solver(knapsack(100, 20)).solve(Limits(seconds=0), start=start)
    assert outcome.status == "time limit"
    assert 0 < outcome.objective < outcome.bound


def test_a_timeout_with_no_solution_has_no_objective():
    outcome = Solver(knapsack(100, 20)).solve(Limits(seconds=0))
    assert (outcome.status, outcome.objective, outcome.values) == ("time limit", None, {})


@pytest.mark.parametrize("limits", [Limits(nodes=1), Limits(steps=20)])
def test_a_work_limit_stops_at_the_same_point_each_time(limits):
    first, second = (Solver(knapsack(30, 8)).solve(limits) for _ in range(2))
    assert first.status == "work limit"
    assert first.objective < first.bound
    assert first == second


def test_a_cutoff_never_gives_a_bound_below_the_optimum():
    optimum = Solver(knapsack(12, 3)).solve(Limits()).objective
    assert Solver(knapsack(12, 3)).solve(Limits(), cutoff=optimum + 5).bound >= optimum
    assert Solver(knapsack(12, 3)).solve(Limits(), cutoff=optimum - 5).objective == optimum


def test_an_unknown_solver_is_named_with_those_that_exist():
    with pytest.raises(PlasweaveError, match=r"Simplex3000 is not installed.*HiGHS"):
        find_solver("Simplex3000")


def test_another_solvers_refusal_is_passed_on(monkeypatch):
    class Unlicensed(pulp.LpSolver):
        def actualSolve(self, problem):
            raise RuntimeError("model too large for this licence")

    monkeypatch.setattr("plasweave.flow.solver.find_solver", lambda *_, **__: Unlicensed())
    with pytest.raises(PlasweaveError, match="GUROBI failed: model too large"):
        Solver(knapsack(3, 1), "GUROBI").solve(Limits())
