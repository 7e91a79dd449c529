import json


def projected(school, **action):
    sent = school.press(tab="experiments", **action)["state"]["experiments"]["sent"]
    return sent["page"]["parts"][0]["chart"]


def deal(tablet, hands):
    tablet.explore("deal", of=hands)
    while tablet.explore("look")["state"]["wait"] is not None:
        tablet.explore("step")


def test_each_pupil_has_their_own_explorer_and_the_projector_shows_them_as_one(school):
    tablets = school.playing(3)
    school.press("explore", name="HandLab")
    assert tablets[0].state["paused"]
    assert "29.7" not in json.dumps([tablets[0].explore("exact", value=True), tablets[0].explore("look")])
    for tablet, typed in zip(tablets, ("10%", "50%", "90%"), strict=True):
        tablet.explore("submit", text=typed)
        deal(tablet, 1000)
    chart = projected(school)
    assert chart["table"][1] == ["Guesses", "3", "10%", "50%", "90%"]
    assert [row[1] for row in chart["table"][2:]] == ["3", "3", "3"]
    assert chart["table"][4][2] != chart["table"][4][4]
    assert "The answer" not in chart["sentence"]
    assert "The answer: 29.7%" in projected(school, do="experiment", revealed=True)["sentence"]

    before = tablets[0].explore("look")["state"]["page"]["parts"][1]["parts"][3]["parts"][1]
    school.interrupt()
    school.open()
    back = school.join(token=tablets[0].token)
    assert back.explore("look")["state"]["page"]["parts"][1]["parts"][3]["parts"][1] == before
    assert projected(school)["table"] == chart["table"]
