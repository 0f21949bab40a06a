"""axe-core's rules for WCAG 2.2 AA, in both themes."""

from axe_playwright_python.sync_playwright import Axe

_WCAG = {"type": "tag", "values": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
# A theme changes nothing but colours.
_COLOURS = {"type": "rule", "values": ["color-contrast", "link-in-text-block"]}
_RUN = """async ([context, runOnly]) => {
    const { violations } = await axe.run(context, { runOnly, resultTypes: ["violations"] });
    return violations.flatMap(({ id, nodes }) => nodes.map(at => `${id} ${at.target} ${at.failureSummary}`));
}"""


def violations(visitor, within=None, without=None):
    """Check the open dialog, or else the page. The keywords are selectors that narrow the check."""
    page, found = visitor.page, []
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    context = {
        "include": [within or ("dialog[open]" if visitor.dialog.count() else "html")],
        "exclude": [without] if without else [],
    }
    for theme, rules in (("light", _WCAG), ("dark", _COLOURS)):
        page.emulate_media(color_scheme=theme)
        found += [f"{theme}: {each}" for each in page.evaluate(_RUN, [context, rules])]
    return found
