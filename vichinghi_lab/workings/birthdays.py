"""Workings for the birthday problem."""

from fractions import Fraction

from ..maths.birthdays import lists_without
from .slate import Slate


def p_birthday(slate: Slate, answer: Fraction, days: int, people: int, at_least: int) -> None:
    slate.ask("birthday.question", people=slate.words("people", n=people), at_least=at_least, days=days)
    slate.chance(answer)
    if answer == 0:
        slate.step("birthday.too_few")
    elif answer == 1:
        slate.step(
            "birthday.certain", slate.times(days, at_least - 1), days * (at_least - 1), most=at_least - 1
        )
    elif at_least == 2:
        new_days = slate.shortened(slate.times(*(slate.over(days - k, days) for k in range(people))))
        slate.step("birthday.opposite", new_days, slate.result(1 - answer), second=days - 1)
        slate.step("complement", slate.minus(1, slate.result(1 - answer)), slate.result(answer))
    else:
        lists, without = days**people, int((1 - answer) * days**people)
        fewer_days = lists_without(days - 1, people, at_least)
        each = (slate.times(slate.choose(people, k), fewer_days[people - k]) for k in range(at_least))
        slate.step("birthday.lists", slate.power(days, people), lists, days=days)
        slate.step("birthday.day_by_day", slate.shortened(slate.plus(*each)), without, most=at_least - 1)
        slate.step("complement", slate.minus(1, slate.over(without, lists)), slate.result(answer))


def p_my_birthday(slate: Slate, answer: Fraction, days: int, people: int) -> None:
    slate.ask("birthday.my_question", people=slate.words("people", n=people), days=days)
    slate.chance(answer)
    if people < 2:
        slate.step("birthday.too_few")
        return
    misses = slate.over(days - 1, days)
    slate.step("birthday.one_misses", misses)
    slate.step("birthday.all_miss", slate.power(misses, people - 1), slate.result(1 - answer), n=people - 1)
    slate.step("complement", slate.minus(1, slate.result(1 - answer)), slate.result(answer))
