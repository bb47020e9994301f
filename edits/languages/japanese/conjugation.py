"""Verb forms, right and wrong."""

from edits.languages.japanese.morphology import Word

# A consonant verb's ending, and its a, i, e and o rows and its stem before て.
ROWS = {
    "う": "わいえおっ",
    "く": "かきけこい",
    "ぐ": "がぎげごい",
    "す": "さしせそし",
    "つ": "たちてとっ",
    "ぬ": "なにねのん",
    "ぶ": "ばびべぼん",
    "む": "まみめもん",
    "る": "らりれろっ",
}
VOICED_TE = "ぐぬぶむ"
IRREGULAR = {
    "する": {"nai": "し", "masu": "し", "te": "して", "ta": "した", "ba": "すれ", "you": "しよう"},
    "くる": {"nai": "こ", "masu": "き", "te": "きて", "ta": "きた", "ba": "くれ", "you": "こよう"},
}


def conjugate(verb: str, consonant_stem: bool) -> dict[str, str]:
    """The plain, て, た and volitional forms, and the stems before ない, ます and ば."""
    if verb in IRREGULAR:
        return {"plain": verb, **IRREGULAR[verb]}
    stem, ending = verb[:-1], verb[-1]
    if not consonant_stem or ending not in ROWS:
        endings = {"nai": "", "masu": "", "te": "て", "ta": "た", "ba": "れ", "you": "よう"}
    else:
        a, i, e, o, joined = list(ROWS[ending])
        joined = "っ" if verb in {"行く", "いく"} else joined
        te, ta = ("で", "だ") if ending in VOICED_TE else ("て", "た")
        endings = {"nai": a, "masu": i, "te": joined + te, "ta": joined + ta, "ba": e, "you": o + "う"}
    return {"plain": verb, **{form: stem + tail for form, tail in endings.items()}}


def has_consonant_stem(verb: Word) -> bool:
    return verb.conjugation.startswith("五段")


def forms_of(verb: Word) -> dict[str, str]:
    return conjugate(verb.dictionary_form, has_consonant_stem(verb))


def form_in(sentence: str, verb: Word) -> tuple[str, int] | None:
    """Which form the verb takes in its sentence, and where that form ends."""
    forms = forms_of(verb)
    if verb.form.startswith("連用"):
        possible = ["te", "ta", "masu"]
    else:
        possible = [{"未然": "nai", "仮定": "ba", "意志": "you"}.get(verb.form[:2], "plain")]
    for form in possible:
        if forms[form] and sentence.startswith(forms[form], verb.start):
            return form, verb.start + len(forms[form])
    return None
