import re

import pytest
from playwright.sync_api import expect

from harness.explorers import OnPage


@pytest.fixture(scope="module")
def nb(lab):
    cell = "from vichinghi_lab import Convergence\nruns = Convergence(seed=1, lang='it')\nruns"
    return lab.open([cell], touch=True, theme="dark")


@pytest.fixture(scope="module")
def runs(nb):
    runs = OnPage(nb, 0)
    runs.guess("0,45")
    return runs


def test_the_runs_grow_and_then_the_guess_is_judged(runs):
    runs.says(re.compile("^Alla mano numero 200 le 5 serie"))
    expect(runs.remarks).to_have_text("La tua previsione: 45%. La risposta: 48,6%. Ci sei quasi!")


def test_longer_runs_come_closer(nb, runs):
    runs.slide_by_touch("Mani in ogni serie", 1)
    runs.slider("Serie").press("ArrowLeft")
    runs.says(re.compile(r"^Alla mano numero 10\s000 le 4 serie"))
    data = nb.evaluate("{key: runs.data[key] for key in ('frequencies', 'exact', 'funnel')}")
    gap = max(abs(share - data["exact"]) for share in data["frequencies"])
    inside = sum(data["funnel"][0] <= share <= data["funnel"][1] for share in data["frequencies"])
    expect(runs.numbers).to_have_text(["48,6%", f"{100 * gap:.3g}%".replace(".", ","), f"{inside} su 4"])
    assert gap < 0.02


def test_after_a_dry_spell_twins_are_no_likelier(nb, runs):
    runs.button("Stavolta deve uscire?").tap()
    runs.slider("Insuccessi di fila").press("ArrowLeft")
    runs.says(re.compile("^Dopo 2 insuccessi di fila"))
    after = nb.evaluate("runs.data['after_misses'][2]")
    shown = runs.root.locator(".vk-tile small").first.inner_text()
    assert re.sub(r"\s", "", shown) == f"{after['hits']}su{after['hands']}"
    first = nb.evaluate("runs.data['runs'][0][:60]")
    expect(runs.root.locator(".vk-hit")).to_have_count(sum(first))
    expect(runs.root.locator(".vk-due")).to_have_count(sum(not any(first[k - 2 : k]) for k in range(2, 60)))
