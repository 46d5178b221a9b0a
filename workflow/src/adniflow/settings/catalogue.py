"""The tables of ADNI and ADSP that are read: how they are named, and where to get them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Kind:
    """`name` is a pattern for the lower-case file name without prefix, date and ending.

    `columns` confirm the table; they are written without spaces, dots and underscores.
    """

    name: str
    columns: tuple[str, ...]
    title: str


_PLASMA = "Biomarkers Consortium Plasma Proteomics Project RBM Multiplex Data and Primer"
KINDS = {
    "diagnoses": Kind(
        "dxsum(_pdxconv)?(_adniall)?",
        ("RID", "DIAGNOSIS|DXCURREN|DXCHANGE"),
        "Diagnostic Summary (DXSUM)",
    ),
    "merged": Kind("adnimerge", ("RID", "DX", "DXbl"), "Key ADNI tables merged (ADNIMERGE)"),
    "subjects": Kind("adsl", ("SUBJID", "APOE"), "ADSL, exported from ADNIMERGE2"),
    "demographics": Kind("ptdemog", ("RID", "PTGENDER"), "Subject Demographics (PTDEMOG)"),
    "apoe": Kind("apoeres", ("RID", "GENOTYPE|APGEN1"), "ApoE Genotyping - Results (APOERES)"),
    "mmse": Kind("mmse", ("RID", "MMSCORE"), "Mini-Mental State Examination (MMSE)"),
    "arm": Kind("arm", ("RID", "ARM"), "Arm (ARM)"),
    "visit_codes": Kind("adni2_visitid", ("RID", "VISCODE2"), "ADNI2 Visit Codes (ADNI2_VISITID)"),
    "peptides": Kind(
        "csfmrm|biomarkers consortium csf proteomics mrm data",
        ("RID",),
        "Biomarkers Consortium CSF Proteomics MRM (CSFMRM)",
    ),
    "proteins": Kind(
        "csf_?mrm_(consolidated_data|protein.*?)",
        (),
        "Biomarkers Consortium CSF Proteomics MRM, consolidated data",
    ),
    "plasma_qc": Kind("plasma_qc_multiplex", ("RID", "VisitCode"), _PLASMA),
    "plasma_raw": Kind("plasma_raw_multiplex", ("RID", "analyte", "VisitCode|VISCODE"), _PLASMA),
    "microarray": Kind(
        "gene_expression_profile", ("SubjectID",), "Microarray Gene Expression Profile Data"
    ),
    "somascan": Kind(
        "somascan7k_protein_matrix_postqc", ("RID",), "Cruchaga Lab CSF SOMAscan7k protein matrix"
    ),
    "somascan_key": Kind(
        "somascan7k_analyte_information",
        ("Analytes", "EntrezGeneSymbol"),
        "Cruchaga Lab CSF SOMAscan7k analyte information",
    ),
    "tmt": Kind("emory_csf_tmt_ms", ("RID", "ProteomicID"), "Emory CSF TMT mass spectrometry"),
    "nulisa": Kind("pla_csf_nulisa_cns", ("RID", "NPQ"), "BSHRI plasma and CSF NULISA CNS panel"),
    "phenotypes": Kind(
        "adspcasecontrolphenotypes_ds.*?", ("SUBJID", "AD"), "ADSP case-control phenotypes"
    ),
    "manifest": Kind("samplemanifest_ds.*?", ("SampleID", "SUBJID"), "ADSP sample manifest"),
}
CLINICAL = ("diagnoses", "merged", "subjects", "demographics", "apoe", "mmse", "arm", "visit_codes")
ADSP = ("phenotypes", "manifest")
GENOMES = "ADNI WGS (GATK) SNV and indel data, the VCF of each chromosome"

# Each panel needs one table from each of its groups.
PANELS: dict[str, list[tuple[str, ...]]] = {
    "mrm": [("peptides", "proteins")],
    "rbm": [("plasma_qc", "plasma_raw")],
    "somascan": [("somascan",), ("somascan_key",)],
    "tmt": [("tmt",)],
    "nulisa_csf": [("nulisa",)],
    "nulisa_plasma": [("nulisa",)],
    "microarray": [("microarray",)],
}
