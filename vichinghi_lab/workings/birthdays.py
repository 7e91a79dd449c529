"""Workings for the birthday problem."""

from fractions import Fraction

from ..maths.birthdays import lists_without
from .sheet import Sheet


def p_birthday(sheet: Sheet, answer: Fraction, days: int, people: int, at_least: int) -> None:
    sheet.ask("birthday.question", people=sheet.words("people", n=people), at_least=at_least, days=days)
    sheet.chance(answer)
    if answer == 0:
        sheet.step("birthday.too_few")
    elif answer == 1:
        sheet.step(
            "birthday.certain", sheet.times(days, at_least - 1), days * (at_least - 1), most=at_least - 1
        )
    elif at_least == 2:
        new_days = sheet.shortened(sheet.times(*(sheet.over(days - k, days) for k in range(people))))
        sheet.step("birthday.opposite", new_days, sheet.result(1 - answer), second=days - 1)
        sheet.step("complement", sheet.minus(1, sheet.result(1 - answer)), sheet.result(answer))
    else:
        lists, without = days**people, int((1 - answer) * days**people)
        fewer_days = lists_without(days - 1, people, at_least)
        each = (sheet.times(sheet.choose(people, k), fewer_days[people - k]) for k in range(at_least))
        sheet.step("birthday.lists", sheet.power(days, people), lists, days=days)
        sheet.step("birthday.day_by_day", sheet.shortened(sheet.plus(*each)), without, most=at_least - 1)
        sheet.step("complement", sheet.minus(1, sheet.over(without, lists)), sheet.result(answer))


def p_my_birthday(sheet: Sheet, answer: Fraction, days: int, people: int) -> None:
    sheet.ask("birthday.my_question", people=sheet.words("people", n=people), days=days)
    sheet.chance(answer)
    if people < 2:
        sheet.step("birthday.too_few")
        return
    misses = sheet.over(days - 1, days)
    sheet.step("birthday.one_misses", misses)
    sheet.step("birthday.all_miss", sheet.power(misses, people - 1), sheet.result(1 - answer), n=people - 1)
    sheet.step("complement", sheet.minus(1, sheet.result(1 - answer)), sheet.result(answer))
