import time

import pytest

from edits.corpora.cleaning import clean
from edits.corpora.entry import Entry
from edits.corpora.scripts import language_codes
from edits.corpora.tally import Tally


def cleaned(source, *corrections, languages=("ja", "en"), native="ko"):
    return clean(Entry("", list(languages), native, [source], [list(corrections)]))


@pytest.mark.parametrize(
    ("source", "correction", "target", "rule"),
    [
        ("I went to there.", "I went [sline]to[/sline] there [sline]too[/sline].", "I went there.", "markup"),
        ("I has a pen.", "I <s>has</s> <b>have</b> a pen.", "I have a pen.", "html"),
        ("3時にバスを乗る。", "３時にﾊﾞｽに乗る。", "3時にバスに乗る。", "characters"),
        ("また行きたいです。", "[f-blue]ＯＫ！[/f-blue]", "また行きたいです。", "approval"),
        ("It was a long day.", "This sentence is perfect! No correction needed!", "It was a long day.", "approval"),
        ("本を読みた。", "本を読んだ。GOOD!", "本を読んだ。", "praise"),
        ("本を読みた", "本を読んだ OK", "本を読んだ", "praise"),
        ("I like dog.", "I like dogs. Fine.", "I like dogs.", "praise"),
        ("I like dogs.", "I like dogs. (OK)", "I like dogs.", "praise"),
        ("プリクラお撮った。", "プリクラ(写真のことですよね？)を撮った。", "プリクラを撮った。", "brackets"),
        ("雨がうるさいだ。", "雨(の音)がうるさい。", "雨がうるさい。", "brackets"),
        ("猫(タマ)を好きだ。", "猫(タマ)が好きだ。（「が」を使います）", "猫(タマ)が好きだ。", "brackets"),
        ("本を読みた。", "本を読んだ。（て形と同じです", "本を読んだ。", "brackets"),
        ("高いでも買う。", "高い(けど/が)買う。", "高いけど買う。", "alternatives"),
        ("高いがかう。", "高い(けど/が)買う。", "高いが買う。", "alternatives"),
        ("It is large dog.", "It is a big/large dog.", "It is a large dog.", "alternatives"),
        ("I goed home.", "I (went) home.", "I went home.", "alternatives"),
        ("駅に会った。", "駅で会った。場所には「で」を使います。", "駅で会った。", "remark"),
        ("I goed home.", "I went home. <- irregular verb", "I went home.", "remark"),
        ("私わ学生です。", "私わ学生です。→私は学生です。", "私は学生です。", "remark"),
    ],
)
def test_repairs(source, correction, target, rule):
    [pair] = cleaned(source, correction)
    assert (pair.kept, pair.target) == (True, target)
    assert rule in pair.rules


@pytest.mark.parametrize(
    ("source", "correction"),
    [
        ("楽しいでした（笑）", "楽しかったです（笑）"),
        ("ペット(ねこ)がいる。", "ペット(とてもかわいい猫)がいる。"),
        ("[Day 3] It were fun.", "[Day 3] It was fun."),
        ("The food was god.", "The food was good."),
        ("Today I feel", "Today I feel good"),
        ("Everything are OK", "Everything is OK"),
        ("I went home I slept.", "I went home. I slept."),
        ("雨でした家にいました。", "雨でした。家にいました。"),
        ("I met Mr Ito.", "I met Mr. Ito."),
        ("He come on 3/14.", "He came on 3/14."),
        ("大丈夫だです。", "大丈夫です。"),
        ("I eat お好み焼き.", "I ate お好み焼き."),
        ("わたしはがくせいです。", "私は学生です。"),
    ],
)
def test_what_is_the_learners_own_or_a_real_correction_is_left_alone(source, correction):
    [pair] = cleaned(source, correction)
    assert (pair.source, pair.target, pair.rules) == (source, correction, [])


@pytest.mark.parametrize(
    ("source", "correction", "rule"),
    [
        ("^_^ ...", "^_^", "empty"),
        ("あ" * 1001, "い", "too_long"),
        ("私わ学生です。", "私[sline]わは学生です。", "open_strike"),
        ("私わ学生です。", "[sline]私わ学生です。[/sline]", "struck_out"),
        ("我昨天和朋友一起去看电影了。", "我昨天和朋友去看电影了。", "language"),
        ("私わ学生です。", "I'm a student", "language"),
        ("See http://example.com/a it fun.", "See http://example.com/a it is fun.", "url"),
        ("プリクラです。", "プリクラです。（何のことですか？）", "only_remark"),
        ("高いでも買う。", "高いけど/が買う。", "choices"),
        ("I am go.", "I am going to go to the station.", "length"),
        ("昨日は雨が降りました。", "この文の意味を教えて", "rewrite"),
    ],
)
def test_drops(source, correction, rule):
    [pair] = cleaned(source, correction)
    assert (pair.kept, pair.rules[-1]) == (False, rule)


def test_two_correctors_who_agree_give_one_pair():
    assert [pair.kept for pair in cleaned("I has it.", "I have it.", "I [f-red]have[/f-red] it.")] == [True, False]


@pytest.mark.parametrize(("first", "kept"), [([], False), (["", "[f-red][/f-red]"], False), (["OK"], True)])
def test_an_uncorrected_sentence_is_right_only_if_somebody_read_its_entry(first, kept):
    pairs = clean(Entry("", ["en"], "ja", ["I was there.", "It was fun."], [first, []]))
    assert [(pair.kept, pair.target) for pair in pairs] == [(kept, "I was there."), (kept, "It was fun.")]


@pytest.mark.parametrize(
    ("sentence", "learning", "native", "language"),
    [
        ("猫がいます", ["en", "ja"], "fr", "ja"),
        ("猫がいます", [], "fr", "ja"),
        ("猫がいます", ["en"], "ko", "ja"),
        ("猫がいます", ["en"], "ja", None),
        ("自己紹介", ["ja"], "en", "ja"),
        ("Harry Potter を読みました", ["en", "ja"], "fr", "ja"),
        ("Я читаю книгу", ["en", "ru"], "ja", "ru"),
        ("I went to the park with my dog", ["fr", "en"], "ja", "en"),
        ("Je suis allé au parc avec mon chien", ["en", "fr"], "ja", "fr"),
        ("Ayer fui al parque con mi perro grande", ["en"], "es", None),
        ("I went to the park with my dog", ["ja"], "en", None),
    ],
)
def test_a_sentences_language_follows_its_script_as_well_as_its_label(sentence, learning, native, language):
    [pair] = cleaned(sentence, sentence + ".", languages=learning, native=native)
    assert (pair.language if pair.kept else None) == language


def test_language_names():
    assert language_codes("Mandarin,Traditional Chinese, Portuguese(Brazil),Unknown") == ["zh", "pt"]


@pytest.mark.parametrize("piece", ["(", "(a)", "[sline]", "a/", "。あ", "OK ", "&amp;", "<b ", " ←", '" '])
def test_a_correction_made_of_one_thing_over_and_over_is_quick(piece):
    started = time.process_time()
    for length in [3990, 500_000]:
        clean(Entry("", ["en"], "", ["a (b) " * 160], [[piece * (length // len(piece)) + "x"]], tokenised=True))
    assert time.process_time() - started < 2


def test_tallies_add_up():
    entry = Entry("", ["en"], "ja", ["I has it.", "Yes it is."], [["I have it.", "I had it. GOOD"], []])
    tally = Tally()
    tally.add(entry, clean(entry))
    counts = Tally.from_json(tally.as_json(), tally.as_json()).languages["en"]
    assert (counts.entries, counts.sentences, counts.corrections, counts.changed, counts.unchanged) == (2, 4, 4, 4, 2)
    assert (counts.table[0][0], counts.table[1][1], counts.table[1][2]) == (2, 2, 2)
    assert counts.examples["praise"][0] == ("I has it.", "I had it. GOOD", "I has it.", "I had it.")
