"""A lesson that the teacher leads, through scripted sockets and the two views of the desk."""

import json
from pathlib import Path

import pytest

from harness.lessons import found
from harness.tablet import do_the_step, play_to_the_end
from vichinghi_lab import Deck, Lesson
from vichinghi_lab.course import bank
from vichinghi_lab.course.attempt import Attempt
from vichinghi_lab.course.work import key_of
from vichinghi_lab.locales import BadInput
from vichinghi_lab.room import notes

SAMPLES = Path(__file__).parents[1] / "samples"
STORY, GAME, HUNDRED, HANDS, TICKS, FUNNEL, BAD_LUCK, TRUST, CREW = range(9)  # the steps of lesson 4


def at(school, step, pupils=3, **options):
    school.open(**{"lesson": 4, "seed": 1, **options})
    tablets = [school.join() for _ in range(pupils)]
    school.room.go(step)
    return tablets


def part_of(tablet, kind):
    return next(part for _, part in found(tablet.page) if part["part"] == kind)


def place(tablet):
    return part_of(tablet, "step")["step"]


def say(tablet, step, do="submit", **given):
    return tablet.tell_page({"to": [Lesson.load(4).steps[step].name], "do": do, **given})


def restarted(school, tablets, **options):
    school.interrupt()
    school.open(**options)
    return [school.join(token=tablet.token) for tablet in tablets]


def test_a_new_room_leaves_the_tablets_waiting_and_start_alone_deals(school):
    school.open(lesson=4)
    tablet = school.join()
    assert "How many hands" in school.view("lesson").words and not tablet.news["lesson"]
    school.press("start")
    assert not tablet.state["paused"] and not tablet.news["lesson"]


@pytest.mark.parametrize("lang", ["en", "it"])
@pytest.mark.parametrize("number", bank.LESSONS)
def test_next_leads_through_every_lesson_and_the_projector_names_nobody(school, number, lang):
    school.open(lesson=number, lang=lang)
    tablet, projector, private = school.join(), school.view("lesson"), school.view("private")
    for n, step in enumerate(Lesson.load(number).steps):
        view = (projector, private)[n % 2]
        view.press("next") if step.minutes else view.press("go", n)
        assert place(tablet) == projector.parts("step")[0]["step"] == n
        assert tablet.news["at_table"] == (step.kind == "game")
        do_the_step(tablet)
        shown, told = projector.uncover().words, json.dumps(step.words("notes", "en"), ensure_ascii=False)
        assert tablet.name not in shown and "could not be drawn" not in shown
        assert told in private.words and (told == '""' or told not in shown)
    assert projector.parts(name="next")[0]["off"]
    assert tablet.name in private.press("tab", "pupils").words


def test_next_and_back_keep_to_the_fifty_minutes_until_a_spare_step_is_chosen(school):
    (tablet,), projector = at(school, 5, 1, lesson=10), school.view("lesson")
    assert projector.parts("trail")[0]["spare"] == [6, 7, 8, 9, 10, 13]
    assert projector.parts(name="next")[0]["label"] == "Next → 12"
    assert [projector.press(move) and place(tablet) for move in ("next", "back", "next")] == [11, 5, 11]
    assert [projector.press("next") and place(tablet) for _ in range(2)] == [12, 13]
    projector.press("go", 6)
    assert [projector.press(move) and place(tablet) for move in ("next", "back")] == [7, 6]


def test_a_second_tap_on_next_in_either_view_skips_no_step(school):
    (tablet,) = at(school, HUNDRED, 1)
    school.view("private").parts(name="next")
    for _ in range(2):
        school.view("lesson").tell(do="next", of=HANDS)
    school.view("private").tell(do="next", of=HANDS, to=["lesson"])
    assert place(tablet) == HANDS


@pytest.mark.parametrize("step", [-1, 99, 1.0, "2", None, True])
def test_a_step_that_the_lesson_lacks_is_refused(school, step):
    with pytest.raises(BadInput, match="vanno da 0 a"):
        school.open(lesson=4, lang="it").go(step)


def test_the_game_is_dealt_once_and_halts_while_the_lesson_goes_on(school):
    first, _ = at(school, GAME, 2)
    first.synced().send(move="go")
    before = first.state
    school.room.go(HUNDRED)
    assert first.state["paused"] and not first.news["at_table"]
    (first,) = restarted(school, [first])
    school.room.go(GAME)
    assert not first.state["paused"] and first.state["pack"] == before["pack"] != []


def test_a_steps_clock_and_bots_last_only_for_its_game(school):
    at(school, 1, 1, lesson=7, seats=3, level="hard")
    assert [school.press()["state"]["options"][name] for name in ("timed", "seats")] == [False, 3]
    school.view("lesson").press("go", 12).press("lesson", 1).press("go", 1)
    options = school.press()["state"]["options"]
    assert [options[name] for name in ("timed", "seats", "level", "pending")] == [True, 3, "easy", False]


def test_where_a_step_names_its_bots_plans_each_pupil_faces_them_all(school):
    restarted(school, at(school, 1, 2, lesson=8, seats=2))
    school.join()
    tables = school.server.room.tables.values()
    takes_a_pair = [[bot.boards_a_pair(0, 2, 18) for bot in table.referee.players[1:]] for table in tables]
    assert takes_a_pair == [[True, False, False]] * 3


@pytest.mark.parametrize(("deck", "goes_on"), [(Deck.standard(), True), (Deck.junior(), False)])
def test_games_started_before_the_lesson_go_on_if_they_are_of_its_kind(school, deck, goes_on):
    (tablet,) = school.playing(1, lesson=4, deck=deck)
    before = tablet.state["game"]
    school.room.go(GAME)
    assert (tablet.state["game"] == before) == goes_on and not tablet.state["paused"]


def test_dealing_again_stays_in_the_lesson_and_explorers_are_about_those_packs(school):
    tablets = at(school, GAME, 3)
    school.press("option", name="seats", value=3)
    school.press("start")
    for tablet in tablets:
        tablet.synced().send(move="go")
    assert place(tablets[0]) == GAME
    school.room.go(HANDS)
    assert "24 cards" in part_of(tablets[0], "question")["posed"]["prompt"]
    assert "3 hands" in school.view("lesson").press("stage").words


def test_the_pupils_own_questions_are_projected_a_screenful_at_a_time(school):
    tree = [step.name for step in Lesson.load(10).steps].index("10.tree")
    tablets, projector = at(school, tree, 6, lesson=10), school.view("lesson")
    for red, tablet in enumerate(tablets, 4):
        for message in (
            {"do": "building"},
            {"do": "build", "of": "red", "value": red},
            {"do": "draw", "of": 1},
        ):
            do_the_step(tablet)
            tablet.tell_page({"to": ["10.tree"], **message})
        do_the_step(tablet)
    assert projector.uncover().parts("chart") and not projector.parts("table")
    leaves = [projector.press("leaf").parts("table")[0]["rows"][1:] for _ in range(2)]
    assert [*map(len, leaves)] == [4, 2] and not projector.parts("chart")
    assert sorted(row[0].split()[3] for leaf in leaves for row in leaf) == [*"456789"]
    assert projector.press("leaf").parts("chart")


def test_a_guesss_answer_is_nowhere_but_in_the_private_view_until_it_is_revealed(school):
    tablets, projector = at(school, BAD_LUCK), school.view("lesson")
    for tablet, chosen in zip(tablets[:2], (1, 2), strict=True):
        say(tablet, BAD_LUCK, place=chosen)
        say(tablet, BAD_LUCK, "reveal")
    assert projector.count == (2, 3) and not projector.bars
    assert [bar[1:] for bar in projector.press("stage").bars] == [(0, None), (1, None), (1, None)]
    assert "spoon of salt" not in projector.words + json.dumps([tablet.heard for tablet in tablets])
    private = school.view("private").words
    assert "spoon of salt" in private and [tablet.name in private for tablet in tablets] == [0, 0, 1]
    assert [bar[2] for bar in projector.press("stage").bars] == [False, True, False]
    assert "spoon of salt" in projector.words and "spoon of salt" in json.dumps(tablets[2].page)


def test_a_step_that_is_gone_back_to_has_its_answers(school):
    tablets, projector = at(school, TICKS), school.view("lesson")
    for tablet, tries in zip(tablets, (["1/2", "1/3"], ["1/2"], ["0,9"]), strict=True):
        for typed in tries:
            say(tablet, TICKS, text=typed)
    projector.press("stage").press("next").press("next")
    restarted(school, tablets)
    assert school.view("lesson").press("go", TICKS).bars == [("1/2 = 50%", 2, None), ("90%", 1, None)]


def test_an_answer_that_waited_out_an_outage_counts_until_the_reveal(school):
    early, late = at(school, BAD_LUCK, 2)
    key, message = early.news["lesson"]["key"], {"to": ["4.bad_luck"], "do": "submit", "place": 1}
    school.room.go(TRUST)
    school.press("start")
    early, late = restarted(school, [early, late])
    for _ in range(2):
        assert not early.send(move="page", lesson=key, message=message)["late"]
    projector = school.view("lesson").press("go", BAD_LUCK).uncover().press("next")
    assert late.send(move="page", lesson=key, message=message)["late"] and place(late) == TRUST
    assert [bar[1] for bar in projector.press("back").bars] == [0, 1, 0]


def test_an_answer_finds_its_exercise_after_a_restart(school):
    (tablet,) = restarted(school, at(school, CREW, 1))
    question = bank.exercise("4.3", lang="en")
    right = {"text": question.answer_text, "place": int(question.answer) if question.choices else None}
    say(tablet, CREW, key=key_of(question), **right)
    assert [bar[1] for bar in school.view("lesson").bars][:4] == [0, 0, 1, 0]


@pytest.mark.parametrize("kind", ["exercise", "exercises"])
def test_after_the_reveal_a_miss_gets_the_solution_and_is_not_asked_to_try_again(school, kind):
    lesson = Lesson.load(7)
    step = next(n for n, each in enumerate(lesson.steps) if each.kind == kind)
    (tablet,), projector = at(school, step, 1, lesson=7), school.view("lesson")
    tablet.tell_page({"to": [lesson.steps[step].name], "do": "submit", "text": "0.987"})
    if kind == "exercises":
        projector.press("exercise", 1).uncover().press("exercise", 0)
    before, told = part_of(tablet, "question")["state"], tablet.news["lesson"]["told"]
    assert before["remarks"] == ["Not yet. Have another go."] and not before["working"]["steps"]
    projector.uncover()
    after = part_of(tablet, "question")["state"]
    assert after["remarks"] == ["Not this time. Follow the solution below."] and after["working"]["steps"]
    assert not after["actions"] and tablet.news["lesson"]["told"] > told


def test_no_step_can_be_reached_or_answered_before_it_is_opened(school):
    (tablet,) = at(school, HUNDRED, 1)
    tablet.tell_page({"do": "go", "value": TRUST})
    say(tablet, TRUST, "write", value="Too soon")
    assert place(tablet) == HUNDRED
    assert school.view("lesson").press("go", TRUST).count == (0, 1)


def test_an_answer_is_in_the_log_before_its_page_hears_of_it(school):
    (tablet,) = at(school, TRUST, 1)
    say(tablet, TRUST, "write", value="Deal many")
    assert b"Deal many" in school.server.room.log.path.read_bytes()


def test_only_a_sentence_that_the_teacher_has_read_is_projected(school, monkeypatch):
    monkeypatch.setattr(notes, "MOST_PICKED", 1)
    tablets, projector, private = at(school, TRUST), school.view("lesson"), school.view("private")
    for tablet, sentence in zip(tablets, ("Deal many", "Ask Bjorn", "Toss a coin"), strict=True):
        say(tablet, TRUST, "write", value=sentence)
    (read,) = private.parts(label="Toss a coin")
    say(tablets[2], TRUST, "write", value="Rude")
    private.tell(do="pick", to=["lesson"], of=read["of"], value=True)
    private.press("pick", True, "Deal many")
    assert "Untick one" in private.press("pick", True, "Ask Bjorn").words
    assert [each in projector.words for each in ("Deal many", "Ask Bjorn", "Rude")] == [True, False, False]
    assert tablets[0].name not in projector.words
    say(tablets[0], TRUST, "write", value="Rude")
    assert not [each for each in ("Deal many", "Rude") if each in projector.words]


def test_a_draft_outlasts_next_and_only_its_writer_sees_it(school):
    (tablet,) = at(school, TRUST, pupils=1)
    say(tablet, TRUST, "draft", value="Half a")
    school.room.go(CREW)
    say(tablet, TRUST, "draft", value="Half a thought")
    assert place(tablet) == CREW
    school.room.go(TRUST)
    assert part_of(tablet, "field")["value"] == "Half a thought"
    for view in ("lesson", "private"):
        words = school.view(view).words
        assert "Half a" not in words and "0 of 1" in words


def test_at_their_own_pace_pupils_stay_within_the_range_and_reveal_for_themselves(school):
    quick, slow, _ = tablets = at(school, FUNNEL)
    school.view("private").press("pace", TRUST)
    for wanted in (BAD_LUCK, CREW, HUNDRED):
        quick.tell_page({"do": "go", "value": wanted})
    say(quick, BAD_LUCK, place=0)
    assert "spoon of salt" in json.dumps(say(quick, BAD_LUCK, "reveal"))
    say(quick, BAD_LUCK, "again")
    say(quick, BAD_LUCK, place=1)
    quick, slow, _ = restarted(school, tablets)
    projector = school.view("lesson")
    assert (place(quick), place(slow), [bar[1] for bar in projector.bars]) == (BAD_LUCK, FUNNEL, [2, 1, 0])
    assert place(school.join()) == FUNNEL
    projector.press("next")
    assert place(quick) == place(slow) == CREW
    assert [bar[1] for bar in projector.press("go", BAD_LUCK).press("stage").bars] == [1, 0, 0]


def test_a_range_with_the_game_in_it_is_played_by_those_who_are_there(school):
    tablets = at(school, STORY, 2, seats=2, timed=False)
    school.view("private").press("pace", HUNDRED)
    assert not tablets[0].news["at_table"]
    for tablet in tablets:
        tablet.tell_page({"do": "next", "of": GAME})
        assert tablet.news["at_table"]
    play_to_the_end(tablets)


def test_a_pause_ends_with_next_and_a_question_only_covers_the_lesson(school):
    (tablet,) = at(school, HUNDRED, 1)
    private = school.view("private").press("pause", True)
    assert tablet.news["paused"]
    private.press("next")
    school.press("predict", name="pairs")
    assert tablet.news["question"] and not tablet.news["paused"]
    school.press("tablets", on=False)
    assert not tablet.news["question"] and place(tablet) == HANDS
    school.press("experiment", name="HandLab", way="pairs")
    private.press("return")
    assert place(tablet) == HANDS


def test_an_exercise_is_an_attempt_in_the_pupils_store_however_it_was_asked(school):
    (tablet,) = at(school, CREW, 1)
    do_the_step(tablet, rightly=False)
    school.press("exercise", name="3.2")
    tablet.answer("1/7")
    restarted(school, [tablet])
    work = school.server.room.leading.work[tablet.name]
    led, asked = (Attempt(each, work, key_of(each)) for each in map(bank.exercise, ("4.1", "3.2")))
    assert (led.solved, len(led.tries), asked.tries) == (True, 2, ["1/7"])


def test_running_the_command_again_keeps_the_lesson_that_the_teacher_chose(school):
    tablets = at(school, CREW, 1)
    school.view("private").press("lesson", 7).press("go", 2)
    for options in ({"lesson": 4}, {}):
        tablets = restarted(school, tablets, **options)
        assert school.view("lesson").parts("step")[0]["of"] == part_of(tablets[0], "step")["of"]


def test_a_teachers_own_lesson_comes_back_from_the_log_without_its_file(school, tmp_path):
    (path := tmp_path / "mine.json").write_bytes((SAMPLES / "lesson-v1.json").read_bytes())
    steps, tablets = Lesson.load(path).steps, at(school, 0, 1, lesson=path)
    path.unlink()
    (tablet,) = restarted(school, tablets)
    for n, step in enumerate(steps):
        school.room.go(n)
        do_the_step(tablet)
        assert (
            part_of(tablet, "step")["of"]
            == school.view("lesson").uncover().parts("step")[0]["of"]
            == step.name
        )
        assert school.view("private").parts(name="next")
    key, private = tablet.news["lesson"]["key"], school.view("private")
    assert private.press("lesson", 4).press("lesson", key).parts("trail")[0]["value"] == len(steps) - 1


def test_the_sample_with_a_lesson_opens_whole(school, tmp_path):
    (path := tmp_path / "rooms" / "room.jsonl").parent.mkdir()
    path.write_bytes((SAMPLES / "room-v1-lesson.jsonl").read_bytes())
    school.open(resume=path, port=None)
    projector = school.view("lesson")
    assert not school.server.room.damaged and "Deal many" in projector.words
    assert [bar[1:] for bar in projector.press("go", BAD_LUCK).bars] == [(1, False), (1, True), (0, False)]
    assert school.view("explorer").parts("chart")[0]["chart"]["table"][1] == [
        "Guesses",
        "2",
        "10%",
        "30%",
        "50%",
    ]
