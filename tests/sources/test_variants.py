import shutil

import numpy as np
import pandas as pd
import pysam
import pytest
from pysam import bcftools
from tests.support import SAMPLES, export_of, shared

from adniflow.settings.plan import Plan
from adniflow.sources.adni.clinical import read_clinical
from adniflow.sources.genotyped import match_people
from adniflow.sources.variants.alleles import trimmed
from adniflow.sources.variants.annotation import Annotation
from adniflow.sources.variants.carriers import read_carriers
from adniflow.sources.variants.merge import merge_carriers
from adniflow.sources.variants.sites import Sites, qualifying_sites
from adniflow.sources.variants.vcf import Vcf
from adniflow.tables.errors import InputError
from adniflow.tables.tidy import Record

NOTHING = {"gff3": None, "fasta": None, "cadd": [], "frequencies": []}
CHR19, CHR23 = sorted(SAMPLES.glob("wgs/*.vcf"))
ANNOVAR = SAMPLES / "wgs/chr19.hg19_multianno.txt"
CARRIERS = {
    ("19:1041001:G:A", "ABCA7", "main"): {"1902": 1, "5902": -1},
    ("19:1041101:C:G", "ABCA7", "main"): {"1904": 1, "5902": 1},
    ("19:40872001:A:G", "PLD3", "main"): {"5901": 1},
    ("19:45452001:G:A", "APOC2", "main"): {"2901": 2},
    ("19:45452001:G:A", "APOC4-APOC2", "main"): {"2901": 2},
    ("19:1041201:CAG:C", "ABCA7", "lof"): {"2901": 1},
    ("19:51728001:C:A", "CD33", "lof"): {"5901": 1},
}


def sites_of(path, folder, **annotate):
    return qualifying_sites(str(path), NOTHING | annotate, folder)


def by_variant(carriers):
    copies = carriers.copies.toarray()
    return {
        tuple(key): {
            carriers.samples[i][-4:]: copies[i, column] for i in np.flatnonzero(copies[:, column])
        }
        for column, *key in carriers.variants
    }


def saved_as(form, source, folder):
    path = str(folder / f"calls.{form.removesuffix('+index')}")
    kind = {"vcf": "v", "gz": "z", "bcf": "b"}[path.rpartition(".")[2]]
    bcftools.view("-O", kind, "-o", path, str(source), catch_stdout=False)
    if form.endswith("+index"):
        bcftools.index(path)
    return path


@pytest.mark.parametrize("form", ["vcf", "vcf.gz", "vcf.gz+index", "bcf", "bcf+index"])
def test_carriers_of_both_sets_in_every_format(form, tmp_path):
    found = read_carriers(saved_as(form, CHR19, tmp_path), [sites_of(ANNOVAR, tmp_path)])
    assert by_variant(found) == CARRIERS


def test_counts_notes_and_outcomes_of_adni(tmp_path):
    export, record = export_of(tmp_path, "current/*", "wgs/*"), Record()
    settings = Plan({"adni": {"export": str(tmp_path)}}).inputs("rare_variants", "adni")
    sites = [sites_of(path, tmp_path) for path in settings["annotation"]]
    samples, _, _ = merge_carriers(
        [read_carriers(path, sites) for path in settings["vcf"]], sites, record
    )
    assert [n for _, n in record.steps] == [11, 10, 8, 2, 6, 6, 6, 2, 4]
    assert f"{CHR23.name} has no annotation for contig 'X'" in record.notes[0]
    clinical = read_clinical(export, None, Record())
    people = match_people(settings, clinical, samples, None, record).cohort.people
    assert people["outcome"].dropna().to_dict() == {"1901": 0, "1902": 1, "2901": 0, "5901": 0}
    assert people.loc["1902", ["months", "event"]].tolist() == [pytest.approx(24, abs=0.2), 1]

    ancestry = pd.DataFrame(
        {"PTID": samples, "european": [0.5, 1, 1, 1, 1, 1], "PC1": range(6), "PC2": 1}
    )
    ancestry.to_csv(path := tmp_path / "ancestry.csv", index=False)
    cohort = match_people(
        settings | {"ancestry": str(path)}, clinical, samples, None, record
    ).cohort
    assert cohort.people["outcome"].dropna().to_dict() == {
        "1902": 1,
        "2901": 0,
        "5901": 0,
        "5902": 1,
    }
    assert cohort.covariates["pc1"]["5902"] == 5


def test_adsp_people_join_through_the_manifest(tmp_path):
    export_of(tmp_path, "adsp/*")
    settings = Plan({"adsp": {"export": str(tmp_path)}}).inputs("rare_variants", "adsp")
    manifest = pd.read_csv(next(tmp_path.glob("SampleManifest*")))
    samples, record = pd.Index(manifest.query("SAMPLE_USE == 'WES'")["SampleID"]), Record()
    cohort = match_people(settings, None, samples, None, record).cohort
    tested = cohort.select(cohort.people["outcome"].notna())
    assert len(cohort.people) == 5
    assert tested.people[["outcome", "centre"]].to_numpy().tolist() == [
        [1, "CenterA"],
        [0, "CenterA"],
        [1, "CenterB"],
    ]
    assert tested.covariates[["age", "apoe4"]].to_numpy().tolist() == [[71, 1], [90, 0], [84, 2]]
    assert any("90+" in note for note in record.notes)
    (tmp_path / "both.txt").write_text("A-ZZZ-ZZ000001\n")
    matched = match_people(
        settings | {"exclude": str(tmp_path / "both.txt")}, None, samples, None, record
    )
    assert list(matched.rows) == [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("a.hg38_multianno.txt", "", "", "is on GRCh38"),
        ("a.hg19_multianno.txt", "\n19", "\nchr19", "calls a contig"),
    ],
)
def test_another_build_or_contig_style_is_an_error(name, old, new, message, tmp_path):
    (tmp_path / name).write_text(ANNOVAR.read_text().replace(old, new))
    with pytest.raises(InputError, match=message):
        read_carriers(str(CHR19), [sites_of(tmp_path / name, tmp_path)])


def test_shifted_positions_are_an_error_even_without_a_named_build(tmp_path):
    sites = sites_of(ANNOVAR, tmp_path)
    sites.rows = [(contig, position + 7, *rest) for contig, position, *rest in sites.rows]
    with pytest.raises(InputError, match="one genome build"):
        merge_carriers([read_carriers(str(CHR19), [sites])], [sites], Record())


@pytest.mark.parametrize("form", ["vcf", "vcf.gz+index", "bcf"])
def test_a_truncated_file_is_refused(form, tmp_path):
    path = tmp_path / saved_as(form, CHR19, tmp_path)
    path.write_bytes(path.read_bytes()[:-40])
    with pytest.raises(InputError, match="cut short"):
        read_carriers(str(path), [sites_of(ANNOVAR, tmp_path)])


def test_annovar_vcf_gives_each_allele_its_own_block(tmp_path):
    def block(effect, cadd):
        gene = f"Gene.refGene=A\\x3bB;ExonicFunc.refGene={effect}"
        return f"ANNOVAR_DATE=2020;{gene};ExAC_NFE=0;CADD_phred={cadd};ALLELE_END"

    lines = [
        '##INFO=<ID=ANNOVAR_DATE,Description="x">',
        "#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO",
    ]
    lines.append(
        f"1\t5\t.\tC\tT,G\t.\t.\t{block('synonymous_SNV', 25)};{block('nonsynonymous_SNV', 31)}"
    )
    (tmp_path / "a.vcf").write_text("\n".join(lines))
    assert sites_of(tmp_path / "a.vcf", tmp_path).rows == [
        ("1", 5, "C", "G", gene, "main") for gene in "AB"
    ]


def test_real_vep_output(tmp_path):
    path = str(shared("data/kg_vep/chr15.phase3_integrated.vcf.gz"))
    sites = sites_of(path, tmp_path)
    _, genotypes, _ = merge_carriers([read_carriers(path, [sites])], [sites], Record())
    main = genotypes.variants.query("main")
    assert main["gene"].tolist() == ["SLC24A5"] * 19
    assert (genotypes.copies[:, main["column"]].toarray() > 0).any(axis=1).sum() == 50
    with pytest.raises(InputError, match="no variant has a CADD score"):
        sites_of(shared("data/kg_vep/chr4.phase3_integrated.vcf.gz"), tmp_path)


@pytest.mark.parametrize("name", ["ex1.hg19_multianno.txt", "NA12878.hg19_multianno.vcf.gz"])
def test_real_annovar_output_has_no_qualifying_missense_variant(name, tmp_path):
    sites = sites_of(shared(f"data/annotator_outputs/{name}"), tmp_path)
    assert sites.counts["variants: missense, stop or frameshift"] >= 7
    assert not [row for row in sites.rows if row[-1] == "main"]


def test_real_snpeff_output():
    folder = shared("data/annotator_outputs")
    found = list(Annotation(str(folder / "snpeff_chr22_missense.vcf")))
    assert len({allele.key for allele in found if allele.effect == "missense"}) == 20
    assert found[0][:4] == ("22", (20100133, "G", "A"), "TRMT2A", "missense")


def test_every_real_annovar_row_finds_its_record_indels_too(tmp_path):
    folder = shared("data/annotator_outputs")
    table = pd.read_csv(
        folder / "HG00403.chr20.hg38_multianno.txt.gz", sep="\t", usecols=range(5), index_col=False
    )
    table.assign(**{"Gene.refGene": "G", "ExonicFunc.refGene": "frameshift"}).to_csv(
        tmp_path / "all.csv", index=False
    )
    found = read_carriers(
        str(folder / "HG00403.chr20.vcf.gz"), [sites_of(tmp_path / "all.csv", tmp_path)]
    )
    assert (found.counts["found"], found.counts["absent"]) == (3443, 0)


def test_real_genotypes_equal_pysams(tmp_path):
    path = shutil.copy(shared("data/kg_ceu_exons/CEU_Exon.vcf.gz"), tmp_path)
    rows, expected = [], {}
    for contig, position, _, ref, alts, *_ in Vcf.open(path).sites():
        rows += [
            (contig, *trimmed(int(position), ref, alt), "G", "main") for alt in alts.split(",")
        ]
    for record in pysam.VariantFile(path):
        calls = [sample["GT"] for sample in record.samples.values()]
        for number, alt in enumerate(record.alts or (), 1):
            copies = [call.count(number) or -(None in call) for call in calls]
            if max(copies) > 0 and set(record.filter) <= {"PASS"}:
                expected[f"{record.chrom}:{record.pos}:{record.ref}:{alt}"] = copies
    found = read_carriers(path, [Sites("sites", None, sorted({row[0] for row in rows}), {}, rows)])
    copies = found.copies.toarray()
    assert {name: copies[:, column].tolist() for column, name, *_ in found.variants} == expected
    assert len(expected) > 1300


def test_own_people_match_in_any_case_and_bring_their_follow_up(tmp_path):
    (tmp_path / "people.csv").write_text("id,dx,t,ill\nA,1,12,1\nB,0,30,0\nC,0,,\n")
    given = {"table": str(tmp_path / "people.csv"), "follow_up": {"months": "t", "event": "ill"}}
    settings = Plan({"rare_variants": given}).inputs("rare_variants", "custom")
    matched = match_people(settings, None, pd.Index(["c", "B", "a"]), None, Record())
    assert list(matched.rows) == [2, 1, 0]
    follow_up = matched.cohort.people[["months", "event"]]
    np.testing.assert_array_equal(follow_up, [[12, 1], [30, 0], [np.nan, np.nan]])
