"""The pages that span the rule sets stay true to them."""

import re

import pytest

from engine.rules import RULE_SETS, rule_set
from tests.support.doc_tables import DOCS


def test_the_guide_to_adding_rules_quotes_real_code():
    root = DOCS.parent
    paths = [root / "engine/rules/zung_jung.py", root / "tests/engine/rules/test_zung_jung.py"]
    code = "".join(path.read_text(encoding="utf-8") for path in paths)
    excerpts = re.findall(r"```python\n(.*?)```", (DOCS / "adding-rules.md").read_text("utf-8"), flags=re.S)
    assert excerpts and [excerpt for excerpt in excerpts if excerpt not in code] == []


@pytest.mark.parametrize("rules_id", RULE_SETS)
def test_the_index_has_a_true_row_for_each_rule_set(rules_id):
    rules, index = rule_set(rules_id), (DOCS / "rules" / "README.md").read_text(encoding="utf-8")
    (row,) = [line for line in index.splitlines() if line.startswith(f"| [`{rules_id}`]({rules_id}.md)")]
    _, tiles, size, *_, reconstruction = (cell.strip() for cell in row.strip("|").split("|"))
    assert (int(tiles), int(size)) == (len(rules.tile_set), rules.hand_size)
    assert (reconstruction == "yes") == (rules.caveat is not None)
