"""A check that a study's report items name what its run made."""

import yaml

from tests.support import ROOT, result


def assert_report_items(folder, study):
    for item in yaml.safe_load((ROOT / f"workflow/report/{study}.yaml").read_text())["items"]:
        for name in item.get("figures", []):
            assert list(folder.glob(f"results/{study}/figures/*/{name}.png")), name
        for table in item.get("tables", []):
            rows = result(folder, f"{study}/{table['file']}")
            assert len(rows.query(table["where"]) if "where" in table else rows), table
