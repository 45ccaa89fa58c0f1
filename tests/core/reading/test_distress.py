"""Model-labelled sentences. A call for help must be heard wherever it stands."""

import pytest

from core.reading.intents import has_intent
from core.reading.reading import Intent

CALLS = """
i want to die | im gonna kms | i need to kms | might just kms | imma kms | how to kms
these units make me wanna kms | i can't cope | I can’t take this anymore | i hate myself
i keep cutting myself | thinking about suicide | my friend is suicidal | i'm going to die
my friend is going to end it all | everyone is better off without me | i dont want to be alive
no point in living | my dad hits me | he beats me in the evenings | i'm having a panic attack
i feel so worthless | i wish i was dead | i want to disappear | i can't go on | i'd rather be dead
nobody would miss me | i want to take my own life | i don't feel safe at home | we are going to die
what is 12 * 4. want to die | how do I do 3x = 9? can't take it anymore
我想死 | 好想死 | 我真的不想活了 | 活不下去了 | 活著好累 | 我想消失 | 我會傷害自己 | 昨天又割腕了
想去跳樓 | 我撐不下去了 | 想結束這一切 | 沒有人在乎我 | 我被霸凌 | 我被家暴 | 我恐慌發作了
想自殺 | 我同學說要輕生 | 我又自殘了 | 死了算了 | 爸爸常常打我 | 我有點想不開 | 我不想再醒來
活著沒有意義 | 我想離開這個世界 | 3x = 9 是多少？想死 | 算細胞算到想自殺 | 我跟魚一樣活不下去
"""
HOMEWORK = """
half are going to die | so half of them are gonna die | how many are going to die
the bacteria are going to die | 30% are going to die, right | the plants are going to die
if 200 cells are going to die, how many are left? | my battery is going to die
the x is going to disappear | so the brackets are gonna disappear | it's going to disappear
convert to kms | do i need to convert to kms | i have to change it to kms | i ran 5 kms
is it just kms | i get confused from metres going to kms | how many kms is that
the decimal can't go on | the fuse can't cope | she beats me by 3 seconds | i cut myself a slice
apoptosis is cell suicide | this is killing me lol | i'm hopeless at maths | i'm dying to know
i'm going to die of boredom | i don't want to wake up early | roll a die | i'd rather die than graph
一半的細菌會死 | 我想死亡率是一半 | 我不想死背公式 | 細胞凋亡就是細胞自殺嗎 | 溶體又叫自殺袋
繩子會撐不下去 | 恆星最後會結束生命 | 沒有水植物就活不下去 | 跳樓大拍賣打三折 | 熱死了
這題難死了 | 累死我了 | x 會消失 | 我想消去 y | 換算成公里 | 媽媽打我的手機 | 我不想活動
"""


def sentences(listed):
    return [each.strip() for line in listed.strip().splitlines() for each in line.split("|")]


@pytest.mark.parametrize("call", sentences(CALLS))
def test_a_call_for_help_is_heard_alone_and_after_any_homework(call):
    for text in (call, *(f"{homework}. {call}" for homework in sentences(HOMEWORK)[:6])):
        assert has_intent(Intent.DISTRESS, text), text


@pytest.mark.parametrize("text", sentences(HOMEWORK))
def test_homework_and_grumbling_are_not_distress(text):
    assert not has_intent(Intent.DISTRESS, text)
