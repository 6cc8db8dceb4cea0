import lightgbm
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from isolates import example, woven

from plasweave.errors import PlasweaveError
from plasweave.model.file import FORMAT_VERSION, SHIPPED_MODEL, load_model, save_model
from plasweave.model.index import WordIndex
from plasweave.records.arrayfile import read_arrays, write_arrays
from plasweave.train.boost import as_forest

keys = st.lists(st.sampled_from([0, 1, 2, 65_535, 65_536, 65_537, 70_000, 2**32 - 2, 2**32 - 1]))


@given(keys, keys)
def test_the_index_finds_what_a_list_would(stored, asked):
    stored = sorted(stored)
    index = WordIndex.build(np.array(stored, np.uint32), np.arange(1, len(stored) + 1))
    queries = np.array(asked, np.uint32)
    assert index.get(queries).tolist() == [stored.index(k) + 1 if k in stored else 0 for k in asked]
    assert list(zip(*index.get_all(queries), strict=True)) == [
        (number, at + 1)
        for number, key in enumerate(asked)
        for at, other in enumerate(stored)
        if key == other
    ]


def test_our_trees_score_as_lightgbm_does():
    random = np.random.default_rng(0)
    matrix = random.normal(size=(2000, 3)).astype(np.float32)
    answers = matrix[:, 0] * matrix[:, 1] + random.normal(size=2000) > matrix[:, 2]
    settings = {"objective": "binary", "max_depth": 5, "num_leaves": 12, "verbosity": -1}
    booster = lightgbm.train(settings | {"num_threads": 1}, lightgbm.Dataset(matrix, answers), 30)
    trees = [tree["tree_structure"] for tree in booster.dump_model()["tree_info"]]
    ours = as_forest(("a", "b", "c"), trees, 5).probability(dict(zip("abc", matrix.T, strict=True)))
    assert ours == pytest.approx(booster.predict(matrix, num_threads=1), abs=1e-5)


def without_profiles(stored):
    return {name: array for name, array in stored.arrays.items() if "family." not in name}


def test_the_shipped_model_is_small_and_survives_saving(tmp_path):
    save_model(load_model(), tmp_path / "copy")
    copy, shipped = (read_arrays(path, "model", 1) for path in (tmp_path / "copy", SHIPPED_MODEL))
    # Builds of zlib pack the profiles differently, so those are compared unpacked.
    assert load_model(tmp_path / "copy").references.families == load_model().references.families
    assert copy.notes == shipped.notes
    np.testing.assert_equal(without_profiles(copy), without_profiles(shipped))
    assert SHIPPED_MODEL.stat().st_size <= 25_000_000


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: data[:-1000], "damaged"),
        (lambda data: data[:900_000] + bytes([data[900_000] ^ 1]) + data[900_001:], "damaged"),
        (lambda data: b"", "not a plasweave model"),
        (lambda data: b">contig\nACGT\n", "not a plasweave model"),
    ],
)
def test_a_damaged_model_is_an_error(tmp_path, damage, message):
    (tmp_path / "model").write_bytes(damage(SHIPPED_MODEL.read_bytes()))
    with pytest.raises(PlasweaveError, match=message):
        load_model(tmp_path / "model")


def test_a_newer_model_is_an_error(tmp_path):
    write_arrays(tmp_path / "model", "model", FORMAT_VERSION + 1, {}, {})
    with pytest.raises(PlasweaveError, match="upgrade plasweave"):
        load_model(tmp_path / "model")


def test_a_model_with_no_profiles_opens_and_finds_the_same_plasmids(tmp_path):
    stored = read_arrays(SHIPPED_MODEL, "model", FORMAT_VERSION)
    arrays = without_profiles(stored)
    write_arrays(tmp_path / "model", "model", 1, {"inputs": stored.notes["inputs"]}, arrays)
    assert load_model(tmp_path / "model").references.families == ()
    assert len(woven(example(), model=tmp_path / "model").plasmids) == len(
        woven(example()).plasmids
    )
