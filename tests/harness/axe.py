"""What axe-core calls serious or critical on a page, in either theme."""

from pathlib import Path

from . import cannot_run
from .activities import settle

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"

# A theme changes no markup, so the second is checked for its colours alone.
_FINDINGS = """async (within) => {
    const found = [], colours = { runOnly: ["color-contrast", "link-in-text-block"] };
    const themed = [document.documentElement, ...document.querySelectorAll("[data-theme]")];
    const markup = () => document.body.innerHTML.replace(/ data-theme="\\w+"/g, "");
    for (const [theme, only] of [["light", {}], ["dark", colours]]) {
        const before = markup();
        for (const el of themed) el.dataset.theme = theme;
        await null; // Whatever observes the theme has now run.
        if (markup() !== before) found.push(`${theme}: markup: it differs from the other theme's`);
        for (const each of document.getAnimations()) {
            if (each.effect.getTiming().iterations < Infinity) each.finish();
        }
        const options = { preload: false, resultTypes: ["violations"], ...only };
        for (const { id, impact, nodes } of (await axe.run(within ?? document, options)).violations) {
            if (!["serious", "critical"].includes(impact)) continue;
            found.push(`${theme}: ${id}: ${nodes[0].html.slice(0, 160)} ${nodes[0].failureSummary}`);
        }
    }
    return found;
}"""
_ON_SHOW = "all => all.filter((each) => each.clientHeight).map((each) => each.dataset.activity)"


class Audit:
    """Call it with each page. `seen` names the activities that were on show."""

    def __init__(self):
        self.found, self.seen = [], set()

    def __call__(self, page, within=None):
        if not AXE.exists():
            cannot_run("These checks need axe-core: run `npm install`.")
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text(encoding="utf-8") + ";0")
        self.seen.update(page.eval_on_selector_all("[data-activity]", _ON_SHOW))
        self.found += page.evaluate(_FINDINGS, within)

    def after(self, page, *changes):
        """For a page of `show`: as it is after each change of its model."""
        for change in changes or [list]:
            change()
            settle(page)
            self(page, ".vk-panel")

    def passes(self, promised=()):
        assert not self.found, "\n".join(dict.fromkeys(self.found))
        assert self.seen >= set(promised), f"axe never saw {set(promised) - self.seen}"
