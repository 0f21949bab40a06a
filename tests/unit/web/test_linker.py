"""What the joined script does is shown by the browser tests, which run on nothing else."""

import json

import pytest

from lettrine.web.linker import link

MODULES = {
    "pages/a.js": 'import "../first.js";\nimport {\nb,\nC,\n} from "../b.js";\nawait import("./late.js");\n',
    "first.js": "start();\n",
    "b.js": 'import "./first.js";\nexport const b = 1;\nconst own = 2;\nexport class C {}\n',
    "pages/late.js": 'import { b } from "../b.js";\nexport async function late() {}\n',
    "unused.js": "export const unused = 1;\n",
}


def test_a_script_holds_once_each_module_that_its_page_can_reach():
    script = link("pages/a.js", MODULES.__getitem__)
    assert set(script.first_lines) == set(MODULES) - {"unused.js"}
    assert script.text.count("start();") == 1
    assert "return { b, C };" in script.text
    assert script.text.endswith('} = $import("b.js");\nawait $importLater("pages/late.js");\n\n}\n')


def test_the_map_leads_from_a_line_of_the_script_to_that_of_its_module():
    script = link("pages/a.js", MODULES.__getitem__)
    line = script.text.splitlines().index("const own = 2;")
    sections = json.loads(script.source_map(lambda path: f"/{path}"))["sections"]
    section = [each for each in sections if each["offset"]["line"] <= line][-1]
    steps = section["map"]["mappings"].split(";")[: line - section["offset"]["line"] + 1]
    assert (section["map"]["sources"], steps) == (["/b.js"], ["AAAA", "AACA", "AACA"])


@pytest.mark.parametrize(
    "source",
    [
        'import b from "./b.js";',
        'import * as b from "./b.js";',
        'import { b as c } from "./b.js";',
        'import { b } from "package";',
        'export { b } from "./b.js";',
        "export default 1;",
        "export let changing = 1;",
        "export const { b } = {};",
        "const late = import(name);",
        "const here = import.meta.url;",
    ],
)
def test_a_form_that_would_change_its_meaning_is_refused_by_name(source):
    with pytest.raises(ValueError, match=r"^a\.js has a form"):
        link("a.js", {"a.js": source, "b.js": ""}.__getitem__)


def test_modules_that_import_each_other_are_refused():
    with pytest.raises(ValueError, match="cycle"):
        link("a.js", {"a.js": 'import "./b.js";', "b.js": 'import "./a.js";'}.__getitem__)
