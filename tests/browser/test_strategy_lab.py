"""A race in a notebook, whose kernel has to hear Stop in the middle of it."""

from playwright.sync_api import expect


def test_ticks_and_functions_race_until_they_are_stopped(lab):
    code = "from vichinghi_lab import StrategyLab\ndef mute(pairs, triplets, hand): pass\n"
    nb = lab.open([code + "x = StrategyLab(mine=mute, games=50000, seed=1, guess=False)\nx"], touch=True)
    out = nb.page.locator("[data-activity=StrategyLab]")
    expect(out).to_contain_text("mute(0, 0, 18) gave None")
    for name in ("Empty board only", "Triplets only", "Last row free", "1 pair", "2 triplets"):
        out.get_by_label(name, exact=True).tap()
    expect(out).to_contain_text("These ticks are the strategy “Last row free”")
    out.get_by_role("button", name="Race 50,000 games").tap()
    expect(out).to_contain_text("favourite is “My ticks”, but real games end sooner with “Every pair”")
    out.get_by_role("button", name="Stop").tap()
    expect(out.locator("progress")).to_have_count(0)
    rows = nb.evaluate("x.data")["strategies"]
    assert [row["name"] for row in rows] == ["Every pair", "My ticks"] and 0 < rows[0]["games"] < 50_000
    assert nb.evaluate("x.ticks") == [[0, 0], [1, 0], [0, 1]]
