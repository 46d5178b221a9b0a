import io
import zipfile
from pathlib import Path

import pytest
from tests.support import SAMPLES

from adniflow.settings.export import Export
from adniflow.tables import files
from adniflow.tables.errors import InputError

HEADER = "RID,PTGENDER\n1,2\n"


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def test_the_older_download_is_reported():
    choice = Export(str(SAMPLES / "current")).choose("demographics")
    assert Path(choice.location).name == "PTDEMOG_02Jan2027.csv"
    ignored = {Path(name).name: why for name, why in choice.ignored.items()}
    assert ignored == {"All_Subjects_PTDEMOG_19Jul2025.csv": "an older download"}


@pytest.mark.parametrize(
    ("newest", "other"),
    [
        ("PTDEMOG_2Feb2026.csv", "PTDEMOG_30Jan2026.csv"),
        ("ADNI_PTDEMOG_02_17_23_08Jun2026.csv", "PTDEMOG_09Dec2025.csv"),
        ("PTDEMOG (1).csv", "PTDEMOG.csv"),
        ("ptdemog.CSV", "RMT_PTDEMOG_02Jan2027.csv"),
        ("PTDEMOG.csv", "PTDEMOG_DICT_02Jan2027.csv"),
    ],
)
def test_the_newest_is_chosen_by_its_name(newest, other, tmp_path):
    (tmp_path / newest).write_text(HEADER)
    (tmp_path / other).write_text(HEADER + "2,1\n")
    assert Export(str(tmp_path)).find("demographics") == str(tmp_path / newest)


def test_a_look_alike_is_told_by_its_header(tmp_path):
    (tmp_path / "PTDEMOG.csv").write_text(HEADER)
    (tmp_path / "PTDEMOG_02Jan2027.csv").write_text("FLDNAME,TEXT\nx,y\n")
    assert Export(str(tmp_path)).find("demographics") == str(tmp_path / "PTDEMOG.csv")


def test_zips_in_zips_are_searched_and_lend_their_date(tmp_path):
    inner = zipped({"PTDEMOG.csv": HEADER, "__MACOSX/._PTDEMOG.csv": "x"})
    (tmp_path / "Tables_02Jan2027.zip").write_bytes(zipped({"inner.zip": inner}))
    (tmp_path / "PTDEMOG_02Jan2026.csv").write_text(HEADER)
    assert Export(str(tmp_path)).find("demographics").endswith("::inner.zip::PTDEMOG.csv")


def test_two_undated_tables_that_differ_are_refused(tmp_path):
    (tmp_path / "a.zip").write_bytes(zipped({"PTDEMOG.csv": HEADER + "2,1\n"}))
    (tmp_path / "PTDEMOG.csv").write_text(HEADER)
    with pytest.raises(InputError, match="do not tell which is newer"):
        Export(str(tmp_path)).find("demographics")


def test_limits_on_nesting_and_expansion(tmp_path, monkeypatch):
    nested = zipped({"PTDEMOG.csv": HEADER})
    for _ in range(files.MAX_ZIP_DEPTH):
        nested = zipped({"more.zip": nested})
    (tmp_path / "a.zip").write_bytes(nested)
    with pytest.raises(InputError, match="nested"):
        Export(str(tmp_path))
    monkeypatch.setattr(files, "MAX_BYTES", 1000)
    (tmp_path / "a.zip").write_bytes(zipped({"PTDEMOG.csv": HEADER * 1000}))
    with pytest.raises(InputError, match="more than the limit"):
        Export(str(tmp_path)).find("demographics")
