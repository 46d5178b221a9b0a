"""Where the simulator puts its files, as a config that reads them."""

from adniflow.settings.files import SIMULATED

CONTIGS = {"adni": ["1", "2"], "adsp": ["chr1", "chr2"]}
VCFS = {
    "adni": [
        f"{SIMULATED}/adni/ADNI.808_indiv.minGQ_21.pass.ADNI_ID.chr{c}.vcf.gz"
        for c in CONTIGS["adni"]
    ],
    "adsp": [f"{SIMULATED}/adsp/gcad.qc.r2.wes.{c}.genotypes.ALL.vcf.gz" for c in CONTIGS["adsp"]],
}
ANNOTATION = f"{SIMULATED}/adni/sites.hg19_multianno.txt"
CSF_SETS = f"{SIMULATED}/csf_sets.gmt"
OVERLAP = f"{SIMULATED}/adsp/also_in_adni.txt"
RESOURCES = {
    "hippocampus": f"{SIMULATED}/hippocampus_top.gz",
    "umbilical_cord": f"{SIMULATED}/umbilical_cord.gz",
    "string": f"{SIMULATED}/9606.protein.links.v12.0.txt.gz",
    "string_info": f"{SIMULATED}/9606.protein.info.v12.0.txt.gz",
    "huri": f"{SIMULATED}/HuRI.tsv",
    "gene_ids": f"{SIMULATED}/Homo_sapiens.gene_info.gz",
    "gene_sets": f"{SIMULATED}/network_sets.gmt",
}


def simulated_inputs(with_adsp: bool) -> dict[str, object]:
    return {
        "adni": {"export": f"{SIMULATED}/adni"},
        "adsp": {"export": f"{SIMULATED}/adsp", "exclude": OVERLAP} if with_adsp else {},
        "enrichment": {"gene_sets": [CSF_SETS]},
        "rare_variants": {
            "annotation": [ANNOTATION],
            "network": RESOURCES["hippocampus"],
            "other_networks": {
                name: RESOURCES[name] for name in ("umbilical_cord", "string", "huri")
            },
            "gene_sets": [RESOURCES["gene_sets"]],
        },
    }
