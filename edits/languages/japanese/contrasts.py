"""What a Japanese edit does to the meaning, as far as rules can tell. See `edits.contrasts` for the names."""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import pairwise

import regex

from edits.edit import Edit
from edits.languages.japanese import error_rules as rules
from edits.languages.japanese.morphology import Word, analyse

ROLES = {
    "が": "does",
    "は": "does",
    "を": "undergoes",
    "に": "receives",
    "から": "gives",
    "より": "rival",
    "の": "owns",
}
LIMITS = {"しか", "だけ", "ばかり", "まで", "までに", "ほど", "より", "さえ", "ずつ"}
PEOPLE = regex.compile(
    r"(?:私|わたし|僕|ぼく|彼|彼女|あなた|さん|ちゃん|君|くん|たち|達|だち|先生|学生|先輩|後輩|同僚|上司|家族|子供|子ども"
    r"|せんせい|せんぱい|はは|ちち|あに|あね|おとうと|いもうと|いぬ|ねこ|[人者員長父母兄姉弟妹親子娘夫妻客犬猫鳥魚])$"
)
# Before these words を is simply wrong, and so cannot mislead.
TAKES_NO_OBJECT = regex.compile(
    r"\s*(?:とても|一番|いちばん)?\s*大?"
    r"(?:好き|すき|嫌い|きらい|欲し|ほし|上手|下手|得意|苦手|[分わ]か|でき|い[まる]|[会あ][いうっ]|電話|でんわ|[乗の][りるっ])"
)
NEEDS_NEGATIVE = regex.compile(
    r"あん?まり|全然|ぜんぜん|しか|何も|なにも|誰も|だれも|一度も|少しも|全く|まったく|めったに"
)
TIME_WORDS = regex.compile(
    r"昨[日年夜晩]|きのう|先[週月日]|去年|今朝|けさ|おととい|明日|あした|来[週月年]|毎[日朝週晩年]|前に|時|とき"
)
LINKS = {
    "cause": regex.compile("から|ので|それで"),
    "contrast": regex.compile("のに|けど|けれど|ても|でも|しかし"),
    "condition": regex.compile("たら|なら|[えけれ]ば"),
}
MODALITY = regex.compile(
    r"ましょ|でしょ|くださ|な(?=ければ|くちゃ)|なくても|てもい|いけ[なま]|かも|そう|つもり|はず|でき"
)
NUMERALS = regex.compile(r"[\d一二三四五六七八九十百千万半]")
SOUND_MARKS = regex.compile(r"[ーっんぁぃぅぇぉ\u3099\u309a]|(?<=.)[あいうえお]")
# The two sides of one event or scale. Encoders find these alike, and readers are misled by them most.
OPPOSITE_KANJI = (
    "上下 前後 左右 先来 昨明 去来 東西 南北 男女 兄弟 姉妹 父母 入出 開閉 大小 多少 高安 高低 早遅 暑寒 好嫌 勝負 始終"
)
OPPOSITES = [
    *map(set, OPPOSITE_KANJI.split()),
    *[{"貸す", "借りる"}, {"教える", "習う"}, {"教える", "教わる"}, {"売る", "買う"}, {"行く", "来る"}],
    *[{"乗る", "下りる"}, {"良い", "悪い"}, {"覚える", "忘れる"}, {"から", "まで"}, {"から", "に"}, {"から", "へ"}],
]


def contrasts(text: str, edit: Edit) -> Iterator[str]:
    written, corrected = edit.original(text), edit.replacement
    if len(written) > 2 and sorted(written) == sorted(corrected):
        if _roles(text) != _roles(edit.apply(text)):
            yield "roles"
        return
    if not rules.KANJI.search(text[max(edit.start - rules.CONTEXT, 0) : edit.end + rules.CONTEXT]):
        yield "all_kana"
    words = rules.sides(text, edit)
    yield from _particles(text[: edit.start], written, corrected, text[edit.end :])
    if rules.classify(text, edit) == "PARTICLE" or (written, corrected) in rules.SPELT_BY_SOUND:
        # In text without kanji, MeCab would find other words wherever a particle changes.
        yield from _links(written, corrected)
        if {written, corrected} in OPPOSITES:
            yield "opposite"
        return
    yield from _endings(words, text[: edit.start])
    yield from _links(_text(words.written), _text(words.corrected))
    yield from _vocabulary(words)
    out, into = _only_in(words.written, words.corrected), _only_in(words.corrected, words.written)
    if any({first, second} in OPPOSITES for first in {*out, written} for second in {*into, corrected}):
        yield "opposite"
    numbers = [NUMERALS.findall(unicodedata.normalize("NFKC", _text(side))) for side in words[:2]]
    if all(numbers) and numbers[0] != numbers[1] and rules.reading(words.written) != rules.reading(words.corrected):
        yield "quantity"


def _roles(text: str) -> set[tuple[str, str]]:
    return {(word.lemma, ROLES[mark.text]) for word, mark in pairwise(analyse(text)) if mark.text in ROLES}


def _text(words: Sequence[Word]) -> str:
    return "".join(word.text for word in words)


def _only_in(words: Sequence[Word], others: Sequence[Word]) -> set[str]:
    return {word.lemma for word in words} - {word.lemma for word in others}


def _particles(left: str, written: str, corrected: str, right: str) -> Iterator[str]:
    pair = {written, corrected}
    if pair in ({"は", "が"}, {"に", "へ"}, {"が", "の"}) or (written == "を" and TAKES_NO_OBJECT.match(right)):
        yield "same_role"
    elif pair <= ROLES.keys():
        yield "roles" if PEOPLE.search(left) else "case"
    if pair & LIMITS:
        yield "limit"


def _endings(words: rules.Sides, left: str) -> Iterator[str]:
    def differs(*lemmas: str) -> bool:
        before, after = (any(word.lemma in lemmas for word in side) for side in words[:2])
        return before != after

    written, corrected = _text(words.written), _text(words.corrected)
    reworded = all(_only_in(rules.content(a), b) for a, b in (words[:2], words[1::-1]))  # 安くない → 高い
    if differs(*rules.ENDINGS["NEGATION"]) and not reworded:
        yield "negation_stated" if NEEDS_NEGATIVE.search(left[-16:]) else "negation"
    if differs("れる", "られる") or differs("せる", "させる"):
        yield "voice"
    if differs("た") and not differs("て"):
        yield "time_stated" if TIME_WORDS.search(left) else "time"
    if (
        set(MODALITY.findall(written)) != set(MODALITY.findall(corrected))
        or differs("たい")
        or _one_is_potential(words)
    ):
        yield "modality"


def _links(written: str, corrected: str) -> Iterator[str]:
    links = [{kind for kind, link in LINKS.items() if link.search(side)} for side in (written, corrected)]
    if all(links) and links[0] != links[1]:
        yield "link"


def _one_is_potential(words: rules.Sides) -> bool:
    """UniDic gives 飲める the lemma 飲む."""
    return any(
        first.lemma == second.lemma and first.conjugation[:2] != second.conjugation[:2] and first.pos == "動詞"
        for first in words.written
        for second in words.corrected
    )


def _vocabulary(words: rules.Sides) -> Iterator[str]:
    out, into = _only_in(words.written, words.corrected), _only_in(words.corrected, words.written)
    directions = [{rules.GIVING[lemma] for lemma in side if lemma in rules.GIVING} for side in (out, into)]
    if all(directions) and directions[0] != directions[1]:
        yield "roles"
    sounds = [rules.reading(side) for side in words[:2]]
    lost = [word for word in rules.content(words.written) if word.lemma in out]
    gained = [word for word in rules.content(words.corrected) if word.lemma in into]
    if sounds[0] == sounds[1]:
        yield "same_reading"
    elif lost and gained and _skeleton(sounds[0]) == _skeleton(sounds[1]):
        yield "similar_sound"
    if (out | into) & rules.HONORIFICS or (out, into) in (({"有る"}, {"居る"}), ({"居る"}, {"有る"})):
        yield "same_sense"
    elif lost and gained and rules.transitive_pair(lost[0], gained[0]):
        yield "transitivity"
    elif (lost and gained and len(words.written) > len(words.corrected)) or not all(word.known for word in lost):
        yield "non_word"
    elif lost and gained:
        if not (gained[0].form != "*" and rules.keeps_stem(words.written, gained[0])):
            yield "other_word"
    elif lost or gained:
        yield "word_missing" if gained else "word_extra"


def _skeleton(kana: str) -> str:
    """Without what learners mishear: length, っ, ん and voicing."""
    return SOUND_MARKS.sub("", unicodedata.normalize("NFD", kana))
