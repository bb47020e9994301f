from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from edits.align import align
from edits.grammars import get_grammar
from edits.languages import get_language
from edits.marked import unmark


def permitted(code, marked):
    language = get_language(code)
    grammar = get_grammar(language)
    source, target = unmark(marked)
    edit = align(source, target, language)[0]
    touches_verbatim = any(start < edit.end and edit.start < end for start, end in grammar.verbatim(source))
    return grammar.allows(source, edit) and not touches_verbatim


@pytest.mark.parametrize(
    ("code", "marked"),
    [
        ("ja", "駅まで[歩く→]ことができる。"),
        ("ja", "[ともだち→友達]に会いました。"),
        ("ja", "[マリア→マリオ]さんが来ました。"),
        ("ja", "[iPhone→アイフォン]を買った。"),
        ("ja", "終わりました。[🎉→]"),
        ("ja", "いただきま[ー→]す。"),
        ("ja", "ケーキ[→を]焼いた♪"),
        ("en", "I ate [お好み焼き→rice]."),
        ("en", "My [favourite→favorite] day."),
        ("en", "I'm [gonna→going to] sleep."),
        ("en", "I [don't→do not] know."),
        ("en", "We met [Marta→Martha] there."),
        ("en", "It cost [1500→1,500] yen."),
        ("en", "She sang [beautifully →]today."),
        ("en", "I did [not →]go."),
        ("en", "We [walkedslowly→slowly] home."),
        ("en", "[Tommorow→tomorrow] is Friday."),
        ("en", "That was awesome lol[→.]"),
    ],
)
def test_what_is_the_writers_own_may_not_be_changed(code, marked):
    assert not permitted(code, marked)


@pytest.mark.parametrize(
    ("code", "marked"),
    [
        ("ja", "猫が[あり→い]ます。"),
        ("ja", "新しい[の→]靴です。"),
        ("ja", "ケーキ[→を]焼きました♪"),
        ("ja", "ケーキ[→を]焼いた。"),
        ("ja", "[熱→暑]い日でした。"),
        ("en", "We went [to →]home."),
        ("en", "I study [english→English]."),
        ("en", "It is [alot→a lot]."),
        ("en", "We [walkedslowly→walked slowly] home."),
        ("en", "[Tommorow→Tomorrow] is Friday."),
        ("en", "See you on [Wendsday→Wednesday]."),
    ],
)
def test_real_corrections_are_permitted(code, marked):
    assert permitted(code, marked)


@pytest.mark.parametrize(
    ("code", "marked", "suspect"),
    [
        ("ja", "本を[読みて→読んで]寝た。", "読み"),
        ("ja", "窓が[開け→開き]ました。", "開け"),
        ("ja", "[コヒー→コーヒー]を飲む。", "コヒー"),
        ("en", "She [teached→taught] me.", "teached"),
        ("en", "It was [sucessful→successful].", "sucessful"),
        ("en", "He [made→did] his homework.", "made"),
    ],
)
def test_alternatives_need_no_corpus(code, marked, suspect):
    source, target = unmark(marked)
    start = source.index(suspect)
    alternatives = get_grammar(get_language(code)).alternatives(source, start, start + len(suspect))
    assert target in {edit.apply(source) for edit in alternatives}


@pytest.mark.parametrize(
    ("code", "marked"),
    [
        ("ja", "映画は[楽しいでした→楽しかったです]。"),
        ("ja", "[赤いの→赤い]花です。"),
        ("ja", "犬が[あり→い]ます。"),
        ("en", "He [like→likes] his dog."),
        ("en", "We [eated→ate] rice."),
        ("en", "I need some [informations→information]."),
        ("en", "I [go often→often go] there."),
        ("en", "We can [be →]swim here."),
        ("en", "However[→,] it rained."),
        ("en", "I [dont→don't] know."),
        ("en", "It is [diferent→different]."),
    ],
)
def test_rules_make_learners_errors(code, marked):
    wrong, right = unmark(marked)
    rules = get_grammar(get_language(code)).mistake_rules([right])
    made = {edit.apply(right) for seed in range(40) for rule in rules for edit in rule.options(right, Random(seed))}
    assert wrong in made


@given(st.text("The ais,'るたいくで食べ見ーッ。 \n😀", max_size=20), st.sampled_from(["ja", "en"]))
def test_alternatives_stay_inside_any_text(text, code):
    edits = get_grammar(get_language(code)).alternatives(text, 0, len(text))
    assert all(0 <= edit.start <= edit.end <= len(text) for edit in edits)


@pytest.mark.parametrize(
    ("sentence", "english"),
    [("Many foreigner don't like it's smell.", True), ("Fuimos al mercado con nuestros abuelos.", False)],
)
def test_a_learners_english_is_told_from_another_language(sentence, english):
    assert get_grammar(get_language("en")).is_written_in(sentence) == english


def test_traits():
    japanese, english = (get_grammar(get_language(code)) for code in ("ja", "en"))
    assert japanese.traits("海へ行きました。") == (1, 1)
    assert japanese.traits("海へ行く。") == (-1, -1)
    assert english.traits("We went home.").past == 1
    assert english.traits("She likes tea.").past == -1
