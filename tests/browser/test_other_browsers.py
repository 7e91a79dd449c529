"""The pupils' page in Safari's engine and in Firefox. WebKitGTK on a desktop is not an iPad."""

import pytest

from harness import wait_until
from harness.webdriver import WindowPlayer, firefox, webkit
from vichinghi_lab import Classroom, Deck
from vichinghi_lab.room.desk import Desk


@pytest.mark.filterwarnings("ignore:setting remote_server_addr")  # Selenium's own WebKitGTK class does that.
def test_a_pupil_in_webkit_and_one_in_firefox_race_to_the_end_and_answer_a_question(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with (
        webkit(tmp_path) as in_webkit,
        firefox(tmp_path) as in_firefox,
        Classroom(host="127.0.0.1", port=0, seats=2, timed=False, deck=Deck.junior(), seed=4) as room,
    ):
        windows = [in_webkit, in_firefox]
        for window in windows:
            window.open(room.join_url)
            window.click("[data-move=join]")
        assert sorted(window.text("[data-name]") for window in windows) == sorted(room.pupils)

        room.start()
        players = [WindowPlayer(window) for window in windows]
        moves = []

        def step(player):
            # A page takes no tap that was meant for its previous screen, so the other's move must have come.
            wait_until(
                lambda: players[0].moment() == players[1].moment() is not None, what="the pages to agree"
            )
            return player.step()

        def both_see_the_end():
            moves.append([step(player) for player in players])
            return moves[-1] == ["over", "over"]

        wait_until(both_see_the_end, timeout=600, what="the game to end")
        assert all("board" in own for own in zip(*moves, strict=True))
        endings = [window.text("[data-sheet=ending] .vt-outcome") for window in windows]
        assert endings.count("You win!") == 1
        assert endings[endings.index("You win!") - 1].endswith(" wins!")

        desk = Desk(room._server, "en")
        desk.handle({"do": "own", "prompt": "A six?", "kind": "chance", "choices": ""})
        for window, typed in zip(windows, ("1/6", "25%"), strict=True):
            window.type("[data-guess=field]", typed)
            window.click("[data-guess=lock]")
        wait_until(lambda: len(room._server.room.poll.answers) == 2, what="both answers")
        desk.handle({"do": "reveal", "layer": "solution", "on": True, "key": "1/6"})
        assert "1/6" in in_webkit.text("[data-outcome=right]")
        assert "25%" in in_firefox.text("[data-outcome=wrong]")
        assert [window.problems for window in windows] == [[], []]
