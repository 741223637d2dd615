import re

import pytest

from engine.rules import RULE_SETS, rule_set
from engine.scoring import Score
from engine.written.verdict import score_text
from tests.support.doc_tables import DOCS, pages


def test_the_generated_tables_are_current():
    stale = [path.name for path, text in pages() if path.read_text(encoding="utf-8") != text]
    assert not stale, "run `make docs`"


@pytest.mark.parametrize("rules_id", RULE_SETS)
def test_each_rule_set_has_a_page_with_its_tables_and_an_example_that_wins(rules_id):
    rules, page = rule_set(rules_id), (DOCS / "rules" / f"{rules_id}.md").read_text(encoding="utf-8")
    assert "<!-- patterns -->" in page and "<!-- options -->" in page and rules.example in page
    assert isinstance(score_text(rules, rules.example).outcome, Score)


def test_every_link_between_pages_leads_somewhere():
    for page in [DOCS.parent / "README.md", *DOCS.rglob("*.md")]:
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
