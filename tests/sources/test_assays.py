import numpy as np
import pandas as pd
import pytest
from tests.support import SAMPLES, export_of, shared

from adniflow.settings.plan import Plan
from adniflow.sources.adni import cohorts
from adniflow.sources.adni.clinical import read_clinical
from adniflow.sources.adni.microarray import read_microarray
from adniflow.sources.adni.panel import at_visit
from adniflow.sources.adni.plasma import split_unit
from adniflow.sources.detection import floor_and_log
from adniflow.sources.gene_ids import read_gene_ids
from adniflow.tables.tidy import Record


@pytest.fixture
def clinical(tmp_path):
    return read_clinical(export_of(tmp_path / "clinical", "current/*"), None, Record())


@pytest.fixture
def panel(tmp_path, clinical):
    def read(name, *patterns):
        return cohorts.read_panel(
            export_of(tmp_path / "assay", *patterns), {"panel": name}, clinical.visits, Record()
        )

    return read


def settings(study, folder, *patterns):
    export_of(folder, "current/*", *patterns)
    return Plan({"adni": {"export": str(folder)}}).inputs(study)


def test_peptides_roll_up_to_genes_without_bias_or_the_apoe_genotype(panel):
    values = at_visit(panel("mrm", "assays/CSFMRM*").values, "bl")
    assert values.shape == (5, 142)
    assert {"PCSK1N", "F2", "APP"} <= set(values)
    np.testing.assert_allclose(values["FABP3"][["1901", "1902", "1903"]], [13, 14.2, 15])
    assert values["FABP3"]["1904"] > 13  # the plain mean of its one peptide is 12.5
    peptides = pd.read_csv(next(SAMPLES.glob("assays/CSFMRM*")), index_col="RID").filter(
        regex="^APOE_"
    )
    neutral = peptides.drop(columns=["APOE_LGADMEDVR", "APOE_CLAVYQAGAR"])
    assert values["APOE"]["1903"] == pytest.approx(neutral.loc[1903].mean())


def test_csf_cohort_is_cn_against_ad_at_baseline(tmp_path, clinical):
    record = Record()
    cohort = cohorts.enrichment_cohort(
        settings("enrichment", tmp_path / "a", "assays/CSFMRM*"), clinical, record
    )
    assert cohort.people["outcome"].to_dict() == {"1901": 0, "1903": 1, "1904": 0}
    assert cohort.covariates["apoe4"].tolist() == [0, 1, 0]
    assert record.steps[:2] == [("with a baseline sample", 5), ("with a clinical record", 4)]


@pytest.mark.parametrize("across", [False, True])
def test_protein_level_workbook_reads_like_the_table(across, tmp_path, panel):
    expected = panel("mrm", "assays/csf_mrm_protein_level.csv").values
    assert expected.loc[("1901", "bl"), "APP"] == pytest.approx(1.901)
    table = pd.read_csv(path := tmp_path / "assay/csf_mrm_protein_level.csv", index_col="RID")
    path.unlink()
    with pd.ExcelWriter(tmp_path / "assay/ADNI_CSFMRM_CONSOLIDATED_DATA_10Apr2014.xlsx") as book:
        pd.DataFrame({"about": ["notes"]}).to_excel(book, sheet_name="Notes")
        (table.T.rename_axis("RID") if across else table).to_excel(
            book, sheet_name="Proteins", startrow=2
        )
    pd.testing.assert_frame_equal(panel("mrm").values, expected)


def test_qc_plasma_is_never_logged_again(panel):
    found = panel("rbm", "assays/adni_plasma_qc*")
    values = floor_and_log(found.values, found.analytes)
    assert values.shape == (7, 11)
    apoe = found.analytes.index[found.analytes["gene"] == "APOE"].item()
    assert values.loc[("1901", "bl"), ["Interleukin-3 (IL-3)", apoe]].tolist() == [-1, 2]
    assert np.isnan(values.loc[("1904", "bl"), apoe])
    assert list(found.analytes.index[~found.analytes["logged"]]) == ["Complement Factor H"]
    assert split_unit("Heparin-Binding EGF-Like Growth Factor ( (pg/mL)")[1] == "pg/mL"


def test_raw_plasma_is_floored_at_half_the_limit(panel):
    found = panel("rbm", "assays/adni_plasma_raw*")
    values = 10 ** floor_and_log(found.values, found.analytes)
    np.testing.assert_allclose(
        values["Interleukin-3 (IL-3)"], [0.1, 0.01, 0.01, 0.05, 0.015, 0.03, 0.04]
    )
    assert np.isnan(values.loc[("1904", "bl"), "Apolipoprotein E (Apo E)"])


@pytest.mark.parametrize(("cutoff", "more"), [(None, {}), ("2011-12-31", {"1904": "control"})])
def test_plasma_groups_and_the_ten_percent_rule(cutoff, more, tmp_path):
    given = settings("signatures", tmp_path, "assays/adni_plasma*")
    clinical = read_clinical(export_of(tmp_path), cutoff, Record())
    cohort, analytes = cohorts.signatures_cohort(given, clinical, Record())
    assert (
        cohort.people["group"].to_dict()
        == {"1901": "control", "1902": "progressor", "1903": "ad"} | more
    )
    assert set(analytes.analytes.query("not kept")["gene"]) == {"IL1A", "IL3"}
    assert cohort.features.shape[1] == 9
    low = analytes.detection.query("feature == 'Interleukin-3 (IL-3)'").set_index("group")[
        "undetectable"
    ]
    assert low.to_dict() == {"ad": 1, "control": 0, "progressor": 1}


def test_microarray_samples_probes_and_diagnoses(clinical):
    ids = read_gene_ids(shared("data/gene_ids/hgnc_custom_2024.tsv.gz"))
    genes = {"APOE", "SEPTIN2", "H3C8", "HBA1"}
    array = read_microarray(str(SAMPLES / "assays/ADNI_Gene_Expression_Profile.csv"), genes, ids)
    assert array.samples["rin"].tolist() == [7.1, 6.4, 7.8, 6.9, 7.3]
    assert list(array.values) == ["APOE", "H3C8", "SEPTIN2"]
    assert array.probes.iloc[0].tolist() == ["APOE", "11799902_a_at", pytest.approx(5.1), 3]
    record = Record()
    found = cohorts.diagnoses_at_draw(array.samples, clinical, record).to_dict()
    assert found == {"1901": "CN", "1902": "AD", "2901": "MCI", "5901": "CN", "5902": "MCI"}
    assert record.notes[0].startswith("1 samples have no diagnosis at their visit")


@pytest.mark.parametrize(("diagnosis", "second"), [("entry", "LMCI"), ("draw", "AD")])
def test_entry_group_and_diagnosis_at_the_draw_stay_apart(diagnosis, second, tmp_path, clinical):
    given = settings("coexpression", tmp_path / "a", "assays/ADNI_Gene*") | {"diagnosis": diagnosis}
    cohort, _ = cohorts.coexpression_cohort(
        given, clinical, {"APOE", "XIST"}, read_gene_ids(), Record()
    )
    assert cohort.people["stage"].tolist() == ["CN", second, "EMCI", "CN", "LMCI"]


def test_somascan(panel):
    found = panel("somascan", "new_panels/*")
    assert len(found.values) == 5
    baseline = 10 ** at_visit(found.values, "bl")
    np.testing.assert_allclose(baseline["APOE (X99901.1)"], [256, 1024, 256, 512])
    assert found.analytes["gene"].dropna().to_dict() == {
        "APOE (X99901.1)": "APOE",
        "APOE (X99902.10)": "APOE",
        "FABP3 (X99903.7)": "FABP3",
    }


def test_tmt_is_relative_to_each_batchs_pool(panel):
    values = 10 ** at_visit(panel("tmt", "new_panels/*").values, "bl")
    np.testing.assert_allclose(values["APOE_P02649"], [1.024, 0.512, 1.024])
    np.testing.assert_allclose(values["GFAP_P14136"], [0.5, 2, np.nan])


def test_nulisa_keeps_one_fluid_and_passed_samples(panel):
    found = panel("nulisa_plasma", "new_panels/*")
    npq = at_visit(found.values, "bl")["GFAP"] / np.log10(2)
    assert npq.to_dict() == pytest.approx({"1901": 13.5, "5902": 14})
    assert list(found.analytes["gene"].dropna()) == ["GFAP", "MAPT"]
