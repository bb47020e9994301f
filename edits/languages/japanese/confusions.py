"""What learners of Japanese take for what. Each table serves both to make errors and to undo them."""

import unicodedata
from collections.abc import Iterator

from edits.edit import Edit
from edits.grammar import partners
from edits.languages.japanese.conjugation import conjugate, form_in
from edits.languages.japanese.morphology import Word

# The right particle, and what is written for it; repeats make a choice likelier.
PARTICLES = {
    "を": "が が が に に に で は の と お",
    "が": "を を を を を は の に で",
    "に": "で で で で を を を が と の は へ",
    "で": "に に に に に を を の と が は",
    "は": "が が が を の に わ で",
    "の": "な が に を で は と",
    "と": "に を で の や が",
    "へ": "で を え",
    "から": "で に を より",
    "まで": "までに に",
    "より": "から ほど",
    "も": "がも をも はも",
    "や": "も",
    "しか": "だけ",
}

VERB_PAIRS = """
開く:開ける あく:あける 閉まる:閉める しまる:しめる 始まる:始める はじまる:はじめる 終わる:終える 入る:入れる
出る:出す つく:つける 消える:消す きえる:けす 止まる:止める 落ちる:落とす 壊れる:壊す こわれる:こわす
起きる:起こす 変わる:変える 決まる:決める 集まる:集める 続く:続ける 上がる:上げる 下がる:下げる 見つかる:見つける
増える:増やす 減る:減らす 治る:治す 直る:直す 残る:残す 届く:届ける 並ぶ:並べる 割れる:割る
汚れる:汚す 育つ:育てる 建つ:建てる かかる:かける なくなる:なくす 過ぎる:過ごす 伝わる:伝える 進む:進める
焼ける:焼く 売れる:売る 見える:見る 見せる:見る 聞こえる:聞く 生まれる:生む 助かる:助ける ある:いる
ある:いる あげる:くれる もらう:くれる 行く:来る 貸す:借りる 教える:習う 知る:分かる 思う:考える
なる:する 着る:はく 着る:かぶる 着る:かける 飲む:食べる 弾く:遊ぶ する:遊ぶ する:作る
撮る:取る 会う:合う 会う:見る 住む:泊まる 話す:言う 帰る:戻る 浴びる:洗う 受ける:取る
見る:する できる:する 降りる:下りる 乗る:取る 吸う:飲む 引く:取る 働く:勤める
"""
WORD_PAIRS = """
この:これ その:それ あの:あれ どの:どれ その:あの それ:あれ そこ:あそこ こんな:こう
どんな:どう 暑い:熱い 寒い:冷たい 早い:速い 暖かい:温かい 優しい:易しい 楽しい:嬉しい 多い:大きい
少ない:小さい 初めて:始めて 以外:意外 時:時間 こと:もの まだ:もう あまり:とても 全然:とても
たくさん:多い 欲しい:たい 匹:個 冊:本 枚:個 台:個 人:匹 ため:よう
そして:それで でも:しかし
"""
KANA_SLIPS = "ゃ:や ゅ:ゆ ょ:よ っ:つ ず:づ じ:ぢ う:お す:つ ら:だ ろ:ど れ:で い:え ゅ:ょ ぬ:め ね:れ さ:ち"
KATAKANA_SLIPS = "シ:ツ ソ:ン ル:ロ ー:ッ ー:ウ ー:イ ィ:イ ェ:エ ァ:ア ォ:オ ト:ツ ク:コ ラ:レ ー:一 ム:ン"
KATAKANA_OFFSET = 0x60


def katakana(text: str) -> str:
    return "".join(chr(ord(c) + KATAKANA_OFFSET) if "ぁ" <= c <= "ゖ" else c for c in text)


def hiragana(text: str) -> str:
    return "".join(chr(ord(c) - KATAKANA_OFFSET) if "ァ" <= c <= "ヶ" else c for c in text)


CONFUSED_VERBS = partners(VERB_PAIRS)
CONFUSED_WORDS = partners(WORD_PAIRS)
CONFUSED_KANA = partners(f"{KANA_SLIPS} {katakana(KANA_SLIPS)} {KATAKANA_SLIPS}")


def revoicings(kana: str) -> list[str]:
    """The same kana with its voicing mark added, changed or taken off."""
    plain = unicodedata.normalize("NFD", kana)[0]
    variants = (unicodedata.normalize("NFC", plain + mark) for mark in ("", "\u3099", "\u309a"))
    return [variant for variant in variants if len(variant) == 1 and variant not in (kana, "ゔ", "ヴ", "ヷ", "ヺ")]


def confused_words(sentence: str, word: Word) -> Iterator[Edit]:
    """Edits to the words that this one is taken for, verbs in the same form."""
    for other in CONFUSED_WORDS.get(word.text, []):
        yield Edit(word.start, word.end, other)
    if word.pos == "動詞" and (found := form_in(sentence, word)):
        form, end = found
        for other in CONFUSED_VERBS.get(word.dictionary_form, []):
            yield Edit(word.start, end, conjugate(other, _has_consonant_stem(other))[form])


def _has_consonant_stem(verb: str) -> bool:
    """By its spelling, which decides it for the verbs above: 入る, 知る and 帰る have no kana to mislead."""
    vowel_stem = verb[-1] == "る" and verb[-2] in "いきぎじちびりえけげせてでねべめれ見着出来"
    return not vowel_stem
