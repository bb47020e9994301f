"""ERRANT's error types for English (Bryant, Felice and Briscoe, 2017), explained for learners."""

from edits.languages.error_types import ORTH, OTHER, PUNCT, SPELL, WO, error_type

TYPES = [
    error_type(
        "DET",
        (
            "Article or determiner",
            "One countable thing needs a word before it: a or an if it is new to the reader, "
            "the if they know which one, or my, this and so on. Things in general take none.",
        ),
        (
            "冠詞・限定詞",
            "数えられる名詞の単数形には、初めて出すなら a / an、どれのことか相手にも分かるなら the、"
            "または my や this などを付けます。一般的な話の複数形や数えられない名詞には付けません。",
        ),
    ),
    error_type(
        "PREP",
        (
            "Preposition",
            "The preposition depends on the words around it: at six, "
            "on Monday, in May, listen to. Learn them together.",
        ),
        ("前置詞", "前置詞は前後の語で決まります（at six、on Monday、in May、listen to）。組み合わせで覚えましょう。"),
    ),
    error_type(
        "NOUN:NUM",
        (
            "Singular or plural",
            "Use the plural for more than one (two cats), and the singular for one or for what is not counted (water).",
        ),
        ("単数・複数", "二つ以上なら複数形（two cats）、一つのものや数えられないもの（water）は単数形にします。"),
    ),
    error_type(
        "VERB:TENSE",
        (
            "Verb tense",
            "The verb and its helpers (will, have, be, can) show when and how something happens. "
            "What is over takes the past: I went yesterday.",
        ),
        (
            "時制・助動詞",
            "動詞と助動詞（will、have、be、can など）で、いつ・どのように起こるかを表します。"
            "終わったことは過去形です（I went yesterday）。",
        ),
    ),
    error_type(
        "VERB:SVA",
        ("Subject and verb", "The verb agrees with its subject: I go, she goes; he was, they were."),
        ("主語と動詞の一致", "動詞の形は主語に合わせます（I go / she goes、he was / they were）。"),
    ),
    error_type(
        "VERB:FORM",
        ("Verb form", "The word before a verb decides its form: want to go, enjoy going, can go, have gone."),
        ("動詞の形", "動詞の形は前の語で決まります（want to go、enjoy going、can go、have gone）。"),
    ),
    error_type(
        "VERB:INFL",
        ("Irregular verb", "This verb does not just add -ed or -s. Learn its forms together: go, went, gone."),
        ("動詞の不規則変化", "-ed や -s を付けるだけではない動詞です。go - went - gone のようにまとめて覚えましょう。"),
    ),
    error_type(
        "NOUN:INFL",
        (
            "Irregular or uncountable noun",
            "This noun does not just add -s: its plural is special (children), or it has none (advice).",
        ),
        (
            "名詞の不規則変化・不可算名詞",
            "-s を付けるだけではない名詞です。複数形が特別な形（children）か、複数形がありません（advice）。",
        ),
    ),
    error_type(
        "NOUN:POSS",
        ("Possessive", "Show whose it is with 's (my sister's bag), or with only an apostrophe after a plural in -s."),
        ("所有格", "「〜の」は 's で表します（my sister's bag）。-s で終わる複数形には ' だけを付けます。"),
    ),
    error_type(
        "ADJ:FORM",
        ("Comparison", "Short adjectives add -er and -est, and long ones take more and most. Never use both."),
        (
            "比較級・最上級",
            "短い形容詞には -er / -est、長い形容詞には more / most を使います。両方を同時には使いません。",
        ),
    ),
    error_type(
        "MORPH",
        (
            "Word form",
            "The word is from the right family, but its place needs another member: happy, happily, happiness.",
        ),
        ("品詞・語形", "同じ仲間の語ですが、この位置には別の形が必要です（happy、happily、happiness）。"),
    ),
    error_type(
        "PRON",
        (
            "Pronoun",
            "A pronoun matches what it stands for and its job in the sentence: she saw him. A clause needs a subject.",
        ),
        ("代名詞", "代名詞は、指すものと文中の役割に合わせます（she saw him）。英語では主語を省略しません。"),
    ),
    error_type(
        "VERB",
        (
            "Choice of verb",
            "A verb is missing, not needed, or not the one used with these words: do homework, make a mistake.",
        ),
        ("動詞の選び方", "動詞が足りないか、余分か、この語とは一緒に使わない動詞です（do homework、make a mistake）。"),
    ),
    error_type(
        "NOUN",
        ("Choice of noun", "A noun is missing, not needed, or names something other than what you mean."),
        ("名詞の選び方", "名詞が足りないか、余分か、言いたいものとは別のものを指しています。"),
    ),
    error_type(
        "ADJ",
        (
            "Choice of adjective",
            "An adjective is missing, not needed, or not used for this kind of thing: a tall man, heavy rain.",
        ),
        ("形容詞の選び方", "形容詞が足りないか、余分か、この名詞には使わない形容詞です（a tall man、heavy rain）。"),
    ),
    error_type(
        "ADV",
        (
            "Adverb or negative",
            "A word for how, when, where or how much (very, ago, not) is missing, not needed or wrong.",
        ),
        ("副詞・否定", "様子・時・場所・程度や否定を表す語（very、ago、not など）が足りないか、余分か、違います。"),
    ),
    error_type(
        "CONJ",
        (
            "Linking word",
            "A linking word shows how two ideas relate: and adds, "
            "but contrasts, because gives the reason. One is enough.",
        ),
        (
            "接続詞",
            "接続詞は前後の関係を表します（and は追加、but は対比、because は理由）。一つの関係には一つだけ使います。",
        ),
    ),
    error_type(
        "PART",
        ("Phrasal verb", "The small word after this verb is part of its meaning: get up, give up, find out."),
        ("句動詞", "動詞の後ろの短い語も意味の一部です（get up、give up、find out）。"),
    ),
    error_type(
        "CONTR",
        (
            "Contraction",
            "An apostrophe stands for the letters left out: don't, I'm, it's. Formal writing uses the full words.",
        ),
        ("短縮形", "アポストロフィは省いた文字の位置に書きます（don't、I'm、it's）。改まった文章では短縮しません。"),
    ),
    SPELL,
    ORTH,
    PUNCT,
    WO,
    OTHER,
]
