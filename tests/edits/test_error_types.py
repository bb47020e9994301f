import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from edits.align import align
from edits.edit import Edit
from edits.error_types import classify, error_types, with_operation
from edits.languages import get_language
from edits.marked import unmark

ENGLISH = {
    "DET": ["I saw [→a ]dog.", "I ate [a→an] egg.", "I like [this→these] shoes."],
    "PREP": ["We met [in→on] Monday.", "I went [→to ]school.", "We discussed [about →]it."],
    "NOUN:NUM": ["She has two [cat→cats].", "Many [child→children] came.", "I read three [book→books]."],
    "NOUN:INFL": ["Two [childs→children] came."],
    "NOUN:POSS": ["It is my [sister→sister's] bag.", "It is my [sisters→sister's] bag."],
    "VERB:TENSE": ["Yesterday I [go→went] out.", "I [→will ]go soon.", "It [is→was] fun.", "I [don't→didn't] go."],
    "VERB:SVA": ["She [have→has] a cat.", "He [play→plays] well.", "They [was→were] late.", "He [don't→doesn't] go."],
    "VERB:FORM": ["I enjoy [swim→swimming].", "I want [→to ]go.", "I can [went→go].", "I enjoy [to ski→skiing]."],
    "VERB:INFL": ["I [goed→went] home."],
    "VERB": ["I [made→did] my homework.", "I [bought→brought] it.", "She [→is ]kind."],
    "NOUN": ["We cooked in the [chicken→kitchen]."],
    "ADJ": ["He is a [high→tall] man."],
    "ADJ:FORM": ["It is [more big→bigger] now.", "It is [more →]better."],
    "ADV": ["I did [→not ]go.", "I [can→can't] swim."],
    "MORPH": ["She sings [beautiful→beautifully].", "I was [boring→bored]."],
    "PRON": ["[He→She] is my aunt.", "I like [→it ]a lot."],
    "CONJ": ["I ran [and→but] I was late."],
    "PART": ["I get [→up ]at six."],
    "CONTR": ["I [dont→don't] know.", "[Its→It's] cold."],
    "SPELL": ["I met a [freind→friend].", "It is [teh→the] end."],
    "ORTH": ["[i→I] like it.", "I run [everyday→every day]."],
    "PUNCT": ["However[→,] I left."],
    "WO": ["I have a [car red→red car]."],
    "OTHER": ["I [took a rest→relaxed]."],
}
JAPANESE = {
    "PARTICLE": ["学校[を→に]行きます。", "公園[に→で]遊びます。", "本[→を]読みます。", "昨日[に→]行きました。"],
    "SPELL": ["[こにちは→こんにちは]", "私[わ→は]学生です。", "[コヒー→コーヒー]を飲む。", "[がこう→がっこう]へ行く。"],
    "VERB:FORM": ["本を[読みて→読んで]ください。", "学校に[行きて→行って]、遊んだ。", "[行く→行き]たいです。"],
    "ADJ:FORM": ["空が[青いでした→青かったです]。", "[静か→静かな]町です。", "[安いくて→安くて]おいしい。"],
    "TENSE": ["昨日、映画を[見ます→見ました]。", "東京に[住みます→住んでいます]。"],
    "NEGATION": ["あまり[食べます→食べません]。"],
    "VOICE": ["ドアを[閉まり→閉め]ます。", "先生に[ほめ→ほめられ]ました。", "母が本を[あげ→くれ]ました。"],
    "COPULA": ["高い[だ→]と思います。", "赤い[の→]花です。"],
    "STYLE": ["明日[行きます→行く]と思います。"],
    "KANJI": ["今日は[熱い→暑い]です。", "[以外→意外]に安い。"],
    "WORD": ["猫が[あり→い]ます。", "薬を[食べ→飲み]ました。"],
    "PUNCT": ["雨です[,→、]でも行きます。"],
}
GERMAN = {"ORTH": ["Das [haus→Haus]"], "SPELL": ["Die [Schuhle→Schule]"], "WORD": ["Ich [habe→bin] gegangen"]}
CASES = [
    (language, marked, code)
    for language, table in {"en": ENGLISH, "ja": JAPANESE, "de": GERMAN}.items()
    for code, examples in table.items()
    for marked in examples
]


@pytest.mark.parametrize(("code", "marked", "expected"), CASES)
def test_an_edit_gets_its_type(code, marked, expected):
    language = get_language(code)
    written, corrected = unmark(marked)
    edits = align(written, corrected, language)
    whole = Edit(edits[0].start, edits[-1].end, corrected[edits[0].start :].removesuffix(written[edits[-1].end :]))
    assert classify(written, whole, language) == expected


@pytest.mark.parametrize("code", ["en", "ja", "de"])
def test_every_type_has_a_name_of_its_own_and_an_explanation_in_both_languages(code):
    kinds = error_types(get_language(code)).values()
    for reader in ("en", "ja"):
        assert len({kind.name[reader] for kind in kinds}) == len(kinds)
        assert all(kind.explanation[reader].endswith((".", "。")) for kind in kinds)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.sampled_from(["en", "ja", "de"]), *[st.text("to's a,Iはのだっ行く😀ー\0", max_size=6)] * 4)
def test_any_edit_gets_a_listed_type(code, left, written, corrected, right):
    language = get_language(code)
    edit = Edit(len(left), len(left + written), corrected)
    assert classify(left + written + right, edit, language) in error_types(language)


def test_the_operation_follows_from_the_edit():
    edits = [Edit(2, 2, "a "), Edit(2, 4, ""), Edit(2, 3, "an")]
    assert [with_operation("DET", edit) for edit in edits] == ["M:DET", "U:DET", "R:DET"]
