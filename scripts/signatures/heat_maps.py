"""Draw ordered heat maps: of people in private, and of averages for the report."""

from adniflow.jobs import logged
from adniflow.plotting.style import save_figures
from adniflow.signatures.contrasts import Study
from adniflow.signatures.heat_maps import heat_maps
from adniflow.signatures.tables import read_tables

with logged(snakemake.log[0]):
    study, params = Study.read(snakemake.input, snakemake.params.seed), snakemake.params
    members = read_tables(snakemake.input, "members")["members"]
    people = dict(heat_maps(study, members, params.families))
    averages = {name: drawn.averaged() for name, drawn in people.items()}
    for maps, folder in ((people, snakemake.output.people), (averages, snakemake.output.averages)):
        figures = ((name, x.draw(params.colours)) for name, x in maps.items() if x.z.size)
        save_figures(figures, folder, simulated=params.simulated)
