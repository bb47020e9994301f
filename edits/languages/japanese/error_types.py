"""A short scheme of error types for Japanese, explained for learners."""

from edits.languages.error_types import OTHER, PUNCT, WO, WORD_CHOICE, error_type

TYPES = [
    error_type(
        "PARTICLE",
        (
            "Particle",
            "A particle shows the job of the word before it: が who acts, を what is acted on, "
            "に a goal or a time, で where or by what means. Learn each verb with its particles.",
        ),
        (
            "助詞",
            "助詞は前の言葉の役割を表します（が：する人、を：対象、"
            "に：行き先や時間、で：場所や方法）。動詞と一緒に覚えましょう。",
        ),
    ),
    error_type(
        "VERB:FORM",
        (
            "Verb form",
            "A verb's ending depends on its group and on what follows: 書いて, 読んで, 食べて; 行くこと, 行きたい.",
        ),
        (
            "動詞の活用",
            "動詞の形は、グループと後ろに続く言葉で決まります（書いて・読んで・食べて、行くこと・行きたい）。",
        ),
    ),
    error_type(
        "ADJ:FORM",
        (
            "Adjective form",
            "い-adjectives change their own ending (高かった, "
            "高くて). な-adjectives add one (静かだった, 静かで, 静かな町).",
        ),
        (
            "形容詞の活用",
            "い形容詞は「い」が変わります（高かった・高くて）。"
            "な形容詞は後ろに付けます（静かだった・静かで・静かな町）。",
        ),
    ),
    error_type(
        "TENSE",
        (
            "Tense and aspect",
            "た is for what is over, ている for what is going on or still holds, "
            "and the plain form for habits and the future.",
        ),
        (
            "時制・アスペクト",
            "終わったことは「た」、続いていることや今の状態は「ている」、"
            "習慣やこれからのことは「る・ます」で表します。",
        ),
    ),
    error_type(
        "NEGATION",
        (
            "Negative",
            "Check whether you mean yes or no. あまり, ぜんぜん and しか need a negative ending: あまり食べません.",
        ),
        (
            "否定",
            "肯定か否定かを確かめましょう。「あまり」「ぜんぜん」「しか」の後ろは否定の形です（あまり食べません）。",
        ),
    ),
    error_type(
        "VOICE",
        (
            "Transitive, passive and giving",
            "The verb shows who acts on whom: ドアを開ける but ドアが開く; しかる but しかられる; あげる but くれる.",
        ),
        (
            "自他・受身・授受",
            "だれがだれにするかで動詞が変わります（ドアを開ける／ドアが開く、しかる／しかられる、あげる／くれる）。",
        ),
    ),
    error_type(
        "COPULA",
        (
            "だ, な and の",
            "Nouns take だ, or の before another noun. Verbs and い-adjectives take neither: 高いと思う, 赤い花.",
        ),
        ("だ・な・の", "名詞には「だ」や「の」を付けますが、動詞とい形容詞には付けません（高いと思う、赤い花）。"),
    ),
    error_type(
        "STYLE",
        ("Politeness", "Keep to one style, polite (です, ます) or plain. Before a noun or と思う, use the plain form."),
        ("文体", "「です・ます」か普通体か、どちらかにそろえましょう。名詞や「と思う」の前は普通形です。"),
    ),
    error_type(
        "SPELL",
        (
            "Kana spelling",
            "Listen for long vowels, small っ, ん and voicing marks (゛). "
            "The particles wa, o and e are written は, を and へ.",
        ),
        (
            "かなの表記",
            "長い音、小さい「っ」、「ん」、「゛」に気をつけましょう。助詞の「わ・お・え」は「は・を・へ」と書きます。",
        ),
    ),
    error_type(
        "KANJI",
        (
            "Kanji",
            "Many kanji sound or look alike. Check the meaning, "
            "and the kana that follow, before you accept a conversion.",
        ),
        ("漢字", "読み方や形が似ている漢字がたくさんあります。変換するときに、意味と送りがなを確かめましょう。"),
    ),
    WORD_CHOICE,
    WO,
    PUNCT,
    OTHER,
]
