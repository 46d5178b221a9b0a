# Until an input is set, the workflow runs on simulated data. `adniflow check` tests your settings.

adni:
  export: null # the folder of downloads from LONI, as they came
  diagnosis_cutoff: null # YYYY-MM-DD: later visits are ignored

# studies: [enrichment, signatures] # by default, every study that has its input
# compare_with: results_before # the results of an earlier run
# shards: 16 # on a cluster

# ADNI's VCFs come unannotated. Put ANNOVAR's *_multianno.txt files into the export, or name
# public files of the same genome build:
# rare_variants:
#   annotate:
#     gff3: Homo_sapiens.GRCh37.87.gff3.gz
#     fasta: human_g1k_v37.fasta
#     cadd: [whole_genome_SNVs.tsv.gz]
#     frequencies: [ExAC.r1.sites.vep.vcf.gz]

# A table of your own, with a row per person, in place of ADNI:
# signatures: {table: plasma.csv, id: id, outcome: dx, case: AD, covariates: [age, sex]}
