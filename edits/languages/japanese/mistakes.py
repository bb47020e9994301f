"""Rules that put learners' errors into correct Japanese."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from random import Random

import regex

from edits.edit import Edit
from edits.grammar import MistakeRule
from edits.languages.japanese.confusions import CONFUSED_KANA, PARTICLES, confused_words, revoicings
from edits.languages.japanese.conjugation import conjugate, form_in, forms_of, has_consonant_stem
from edits.languages.japanese.morphology import FUNCTION_CLASSES, analyse

KANA_WORD = regex.compile(r"[\p{Hiragana}]{3,}|[\p{Katakana}ー]{2,}")
KANJI = regex.compile(r"\p{Han}")
STRAY_KANA = "いうっんしるりなのた"
PAST_TIME = regex.compile(
    r"昨|きのう|先[週月日]|去年|おととい|前に?、|[のた]時|[のた]とき|の頃|ころ|今朝|けさ|週末|今日|きょう"
)
FUTURE_TIME = regex.compile(r"明日|あした|来[週月年]|今度|毎|いつも|これから|将来")
TAKES_NO_PARTICLE = {
    "今日",
    "きょう",
    "昨日",
    "きのう",
    "明日",
    "あした",
    "毎日",
    "毎朝",
    "毎週",
    "今",
    "最近",
    "先週",
    "来週",
}
TAKES_NO_PARTICLE |= {"去年", "今年", "来年", "今朝", "先月", "たくさん", "少し", "全部", "みんな", "いつも", "一番"}

# After a word of the first kind: what should follow it, and what learners write.
I_ADJECTIVE_ENDINGS = {
    "かったです": "いでした いでした いかったです かったでした いだった かったんでした",
    "かった": "いだった いかった だった",
    "くなかった": "いじゃなかった くないだった くないかった",
    "くない": "いじゃない いくない いない じゃない",
    "くありません": "いじゃありません いではありません",
    "くて": "いで いて いくて いと で",
    "ければ": "いければ いば",
    "そう": "いそう",
    "すぎ": "いすぎ",
    "く": "い い に いに いく",
    "いです": "いだです です",
    "いと思": "いだと思",
    "いから": "いだから",
    "いので": "いなので",
    "いけど": "いだけど",
    "い。": "いだ。",
}
NOMINAL_ENDINGS = {
    "でした": "かったです だでした だったでした",
    "だった": "かった",
    "じゃない": "くない ない",
    "ではない": "くない",
    "ではありません": "くないです はありません",
    "なので": "ので だので",
    "なのに": "のに だのに",
    "なんです": "んです だんです",
    "だから": "から なから",
    "だと": "と",
    "だけど": "けど",
    "だし": "し",
    "です": "だです なです ます",
    "にな": "な くな でな がな をな",
}
NA_ADJECTIVE_ENDINGS = {"な": "の の - - い だ", "に": "- く な で", "で": "くて と だ", "です": "いです"}
# Wherever they stand.
PHRASES = {
    "ことができ": "ことをでき ができ のができ",
    "たことが": "ことが たのが",
    "ないで": "なくて",
    "なくて": "ないで ないて",
    "ませんでした": "ません ないでした ましたない",
    "たかったです": "たいでした",
    "なかったです": "ないでした",
    "たいです": "たいます ますたい たいだ",
    "たいと": "たいだと",
    "てから": "たから",
    "までに": "まで",
    "には": "は では",
    "では": "は には",
    "での": "の で",
    "への": "の にの",
    "との": "の と",
    "ている": "る てある てるいる",
    "でいます": "でます であります",
    "ています": "てあります ていです",
    "ましょう": "ましょ",
    "ました": "ましだ ますた まし また",
    "という": "と の",
    "について": "をついて にとって",
    "にとって": "に対して として",
    "のが": "が を のを",
    "のは": "は",
    "のを": "を",
    "ことです": "です",
    "ように": "ために よう",
    "ような": "ように ようの",
    "ために": "ように ためで",
}


def rules(text: Sequence[str]) -> list[MistakeRule]:
    return [
        MistakeRule(22, wrong_particle),
        MistakeRule(10, missing_particle),
        MistakeRule(8, stray_word),
        MistakeRule(11, wrong_verb_form),
        MistakeRule(12, wrong_adjective_ending),
        MistakeRule(5, wrong_phrase),
        MistakeRule(4, wrong_tense),
        MistakeRule(7, wrong_word),
        MistakeRule(9, misspelling),
        MistakeRule(4, typing_slip),
        MistakeRule(3, partial(wrong_conversion, _homophones(text))),
    ]


def wrong_particle(sentence: str, random: Random) -> Iterator[Edit]:
    for word in analyse(sentence):
        if word.pos == "助詞" and word.subclass in {"格助詞", "係助詞", "副助詞"} and word.text in PARTICLES:
            yield Edit(word.start, word.end, random.choice(PARTICLES[word.text].split()))


def missing_particle(sentence: str, random: Random) -> Iterator[Edit]:
    for before, word in pairwise(analyse(sentence)):
        needed = word.subclass == "格助詞" or (word.text == "は" and before.pos != "助詞")
        if needed and len(word.text) == 1 and before.text not in TAKES_NO_PARTICLE and sentence[word.end :][:1] != "、":
            yield Edit(word.start, word.end, "")


def stray_word(sentence: str, random: Random) -> Iterator[Edit]:
    for word, after in pairwise(analyse(sentence)):
        strays = ""
        if word.form.startswith("連体") and after.pos == "名詞":
            strays = "のののな" if word.pos == "形容詞" else "の"
        elif word.text in TAKES_NO_PARTICLE and after.pos not in FUNCTION_CLASSES:
            strays = "にににでの"
        elif word.pos == "連体詞":
            strays = "の"
        elif (
            word.form.startswith("終止")
            and word.lemma not in {"だ", "です", "ます"}
            and after.text in {"と", "から", "し"}
        ):
            strays = "だ"
        elif word.pos == "接尾辞" and after.pos == "動詞":
            strays = "をにが"
        if strays:
            yield Edit(word.end, word.end, random.choice(strays))


def wrong_verb_form(sentence: str, random: Random) -> Iterator[Edit]:
    for word in analyse(sentence):
        if word.pos != "動詞" or not (found := form_in(sentence, word)):
            continue
        form, end = found
        forms = forms_of(word)
        plain, masu, stem = forms["plain"], forms["masu"], word.dictionary_form[:-1]
        other_class = conjugate(plain, not has_consonant_stem(word))[form]
        te = "て" if form == "te" else "た"
        joined = [masu + te, masu + te, plain + te, stem + "っ" + te, stem + te, other_class]
        joined += [forms[form][:-1] + voiced for voiced in revoicings(forms[form][-1])]
        ends_sentence = sentence[end : end + 1] in "。！？"
        wrong = {
            "te": [*joined, plain, masu] if sentence[end : end + 1] != "、" else joined,
            "ta": joined if ends_sentence else [*joined, masu + "ました", plain],
            "masu": [plain, plain, other_class, forms["te"], stem, forms["nai"]],
            "nai": [masu, plain, other_class],
            "ba": [plain, masu + "れ"],
            "you": [plain + "よう", masu + "よう", forms["you"][:-1]],
            "plain": [plain + "です", plain + "だ"] if ends_sentence else [masu + "ます", masu, forms["te"]],
        }[form]
        yield Edit(word.start, end, random.choice(wrong))


def wrong_adjective_ending(sentence: str, random: Random) -> Iterator[Edit]:
    for word in analyse(sentence):
        if word.pos == "形容詞" and word.lemma != "無い":
            yield from _endings(sentence, word.start + len(word.dictionary_form) - 1, I_ADJECTIVE_ENDINGS, random)
        elif word.pos == "形状詞":
            yield from _endings(sentence, word.end, NOMINAL_ENDINGS | NA_ADJECTIVE_ENDINGS, random)
        elif word.pos == "名詞" and random.random() < 0.3:
            yield from _endings(sentence, word.end, NOMINAL_ENDINGS, random)


def wrong_phrase(sentence: str, random: Random) -> Iterator[Edit]:
    for word in analyse(sentence):
        yield from _endings(sentence, word.start, PHRASES, random)


def wrong_tense(sentence: str, random: Random) -> Iterator[Edit]:
    """Only where the sentence says when: otherwise the result would be another correct sentence."""
    if PAST_TIME.search(sentence):
        for match in regex.finditer(r"(ました|でした|かったです)(?=。)", sentence):
            yield Edit(*match.span(), {"ました": "ます", "でした": "です", "かったです": "いです"}[match[0]])
    if FUTURE_TIME.search(sentence):
        for match in regex.finditer(r"ます(?=。)", sentence):
            yield Edit(*match.span(), "ました")
    for word in analyse(sentence):
        found = form_in(sentence, word) if word.pos == "動詞" else None
        if (
            found
            and found[0] == "te"
            and word.lemma in {"住む", "知る", "持つ", "覚える", "似る", "勤める", "飼う", "込む"}
        ):
            if sentence.startswith("います", found[1]):
                yield Edit(word.start, found[1] + 1, forms_of(word)["masu"])
        elif found and found[0] == "ta" and regex.match("後|あと|こと[がは]あ|[ほ方]", sentence, pos=found[1]):
            yield Edit(word.start, found[1], word.dictionary_form)
        elif found and found[0] == "plain" and regex.match("前|まえ|つもり|予定|ため", sentence, pos=found[1]):
            yield Edit(word.start, found[1], forms_of(word)["ta"])


def wrong_word(sentence: str, random: Random) -> Iterator[Edit]:
    words = analyse(sentence)
    for before, word in zip([None, *words], words, strict=False):
        helper_verb = before is not None and before.subclass == "接続助詞" and word.lemma in {"居る", "有る"}
        # Swapping two demonstratives or two general verbs too often gives a sentence that is still right.
        if not helper_verb and ((word.pos == "動詞" and word.lemma != "為る") or random.random() < 0.2):
            yield from confused_words(sentence, word)


def misspelling(sentence: str, random: Random) -> Iterator[Edit]:
    """Long vowels, っ, ん, voicing and look-alike kana."""
    for word in analyse(sentence):
        if word.pos in FUNCTION_CLASSES or word.subclass == "固有名詞" or not KANA_WORD.fullmatch(word.text):
            continue
        is_katakana = word.text[0] >= "ァ"
        for position in range(word.start, word.end):
            kana, inside = sentence[position], position > word.start
            if inside and kana in "うーっッんンい":
                yield from [Edit(position, position + 1, "")] * 3
            elif inside and kana not in "ゃゅょャュョィェァォ" and random.random() < 0.4:
                after_o = sentence[position - 1] in "おこごそぞとどのほぼもよょろゅ"
                yield Edit(position, position, random.choice("ーーッ" if is_katakana else "う" if after_o else "っ"))
            if slips := revoicings(kana) + CONFUSED_KANA.get(kana, []):
                yield Edit(position, position + 1, random.choice(slips))


def typing_slip(sentence: str, random: Random) -> Iterator[Edit]:
    """A kana lost, doubled, swapped or mistyped anywhere, endings included."""
    for match in regex.finditer(r"\p{Hiragana}{2}(?=\p{Hiragana})|(?<=\p{Han})\p{Hiragana}{2}", sentence):
        first, second = match[0][0], match[0][1]
        slips = [first, second, second + first, first + first + second, first + random.choice(STRAY_KANA) + second]
        yield Edit(*match.span(), random.choice([*slips, *(first + other for other in revoicings(second))]))


def wrong_conversion(homophones: dict[str, list[str]], sentence: str, random: Random) -> Iterator[Edit]:
    for word in analyse(sentence):
        spellings = homophones.get(word.reading + word.pos + word.form, [])
        if word.text in spellings and word.subclass != "固有名詞":
            yield Edit(word.start, word.end, random.choice(spellings))


def _homophones(text: Sequence[str]) -> dict[str, list[str]]:
    """Common words in kanji that an input method offers for the same keys."""
    counts = Counter(
        (word.reading + word.pos + word.form, word.text)
        for sentence in text
        for word in analyse(sentence)
        if len(word.text) > 1 and KANJI.match(word.text) and word.subclass != "固有名詞"
    )
    by_sound: dict[str, list[str]] = defaultdict(list)
    for (sound, spelling), count in counts.items():
        if count > 1 and all(other[0] != spelling[0] or KANJI.match(spelling[1]) for other in by_sound[sound]):
            by_sound[sound].append(spelling)
    return {sound: spellings for sound, spellings in by_sound.items() if len(spellings) > 1}


def _endings(sentence: str, position: int, table: dict[str, str], random: Random) -> Iterator[Edit]:
    for right, wrong in table.items():
        if sentence.startswith(right, position):
            yield Edit(position, position + len(right), random.choice(wrong.split()).strip("-"))
            return
