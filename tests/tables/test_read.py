import gzip

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from adniflow.tables.errors import InputError
from adniflow.tables.read import read_table
from adniflow.tables.results import read_result, write_result

CLEAN = "id,name,value\n007,Zoë,1.5\n8,b,\n9,c,-2.25\n"
SAVED = {
    "plain.csv": CLEAN.encode(),
    "excel.csv": CLEAN.replace(",", ";").replace(".", ",").replace("\n", "\r\n").encode("cp1252"),
    "unicode.txt": CLEAN.replace(",", "\t").encode("utf-16"),
    "marked.csv": CLEAN.encode("utf-8-sig"),
    "titled.csv": ("My export\n\n" + CLEAN.replace("\n8", "\n,,\n8")).encode(),
    "header.csv": CLEAN.replace("id,name,value", " ID , Name ,VALUE").encode(),
    "packed.csv.gz": gzip.compress(CLEAN.encode()),
}


@pytest.mark.parametrize("name", SAVED)
def test_files_as_people_save_them_read_alike(name, tmp_path):
    (tmp_path / name).write_bytes(SAVED[name])
    table = read_table(tmp_path / name, expect=["id"])
    assert table.text("id").tolist() == ["007", "8", "9"]
    assert table.text("name").tolist() == ["Zoë", "b", "c"]
    np.testing.assert_array_equal(table.number("value"), [1.5, np.nan, -2.25])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "it is empty"),
        ("id,value\n", "no rows"),
        ("id,value\n1,2\n2,3,4\n3,4\n", "line 3: 3 cells"),
        ("id,value,value\n1,2,3\n", "repeats 'value'"),
        ("id,value\n1,2\n2,high\n", "line 3, column 'value': text among numbers"),
        ("id\tvalue\n1\t1,234\n", "decimals or thousands"),
    ],
)
def test_bad_tables_are_refused_by_place(text, message, tmp_path):
    (tmp_path / "bad.csv").write_text(text)
    with pytest.raises(InputError, match=message):
        read_table(tmp_path / "bad.csv").number("value")


@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(st.lists(st.text("=+-@'\"\t a1", min_size=1), min_size=1, max_size=4))
def test_result_text_comes_back_and_is_never_a_formula(tmp_path_factory, names):
    path = tmp_path_factory.mktemp("result") / "genes.tsv"
    write_result(pd.DataFrame({"gene": names, "n": 1}), path)
    assert read_result(path)["gene"].tolist() == names
    cells = pd.read_csv(path, sep="\t", dtype=str, keep_default_na=False)["gene"]
    assert not cells.str.startswith(tuple("=+-@")).any()
