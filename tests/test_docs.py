import re

import pytest

from tests.support import ROOT

PAGES = [ROOT / "README.md", ROOT / "config/README.md", *sorted(ROOT.glob("docs/*.md"))]


@pytest.mark.parametrize("study", ["enrichment", "rare-variants", "coexpression", "signatures"])
def test_the_python_example_runs(study, capsys):
    (example,) = re.findall(r"```python\n(.*?)```", (ROOT / f"docs/{study}.md").read_text(), re.S)
    exec(example, {})
    assert capsys.readouterr().out.strip()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text())
    assert [link for link in links if not (page.parent / link).exists()] == []
