"""What learners of English take for what. Each table serves both to make errors and to undo them."""

from functools import lru_cache

import regex

from edits.grammar import partners
from edits.languages.english import word_classes
from edits.languages.english.lexicon import frequency, inflections, lemmas

WORD = regex.compile(r"\p{Latin}+(?:['’]\p{Latin}+)?")
ARTICLES = sorted(word_classes.ARTICLES)
PREPOSITIONS = ["in", "on", "at", "to", "for", "of", "with", "about", "from", "by"]  # the ones that learners mix up
BE = {"am", "is", "are", "was", "were", "be", "been", "being"}
HAVE = {"have", "has", "had"}
MODALS = word_classes.MODALS | {"can't", "cannot", "won't", "couldn't"}
DO = {"do", "does", "did", "don't", "doesn't", "didn't"}
COMMON_NAMES = {"tom", "mary"}  # so frequent in example sentences that they would take most turns
SUBJECTS = {"i", "you", "he", "she", "it", "we", "they"}
DETERMINERS = word_classes.DETERMINERS | {"many", "much"}
FUNCTION_WORDS = word_classes.FUNCTION_WORDS | (word_classes.ADVERBS - word_classes.NEGATIVES) | MODALS | DO

# The right word, and what is written for it; repeats make a choice likelier.
WRONG_PREPOSITIONS = {
    "in": "on on at at to for of",
    "on": "in in in at to of for",
    "at": "in in in on to",
    "to": "for for at in with on",
    "for": "to to of during since in on about",
    "of": "for from in about to on with",
    "with": "to by of for in on",
    "about": "of for on with",
    "from": "of in to since",
    "by": "with in from on",
    "into": "in to",
    "during": "while in",
    "since": "from for",
    "than": "that then from as",
    "until": "by to",
}
CONFUSABLES = """
their:there:they're your:you're its:it's to:too:two then:than lose:loose were:where quite:quiet whether:weather
affect:effect accept:except advice:advise live:leave:life though:thought:through know:now hear:here buy:by of:off
form:from week:weak peace:piece dessert:desert right:write fell:felt:feel bought:brought whose:who's a:an and:an
this:these that:those much:many few:little less:fewer other:another:others who:which:what that:what some:any no:not
good:well ago:before so:such very:too fun:funny almost:most:mostly as:like job:work house:home trip:travel every:all
i:me he:him she:her we:us they:them my:me:mine his:her it:they it:them while:during because:so although:despite
is:are:am was:were has:have do:does don't:doesn't:didn't isn't:aren't wasn't:weren't hasn't:haven't can:could
will:would can't:couldn't everyday:every anything:nothing:something ever:never too:either how:what beside:besides
"""
CONFUSED_VERBS = """
make:do say:tell:speak:talk see:watch:look hear:listen lend:borrow teach:learn bring:take come:go take:have:make
get:become:make play:do:go know:meet:learn win:earn:beat lose:miss remember:remind rise:raise wish:hope wear:put
spend:pass take:drink:eat be:have stay:live grow:raise open:turn
"""
UNCOUNTABLE = {"advice", "information", "homework", "furniture", "luggage", "baggage", "equipment", "knowledge", "news"}
UNCOUNTABLE |= {
    "research",
    "evidence",
    "music",
    "money",
    "bread",
    "work",
    "housework",
    "weather",
    "traffic",
    "progress",
}
UNCOUNTABLE |= {"feedback", "stuff", "staff", "food", "fun", "hair", "vocabulary", "scenery"}
SUFFIXES = ["", "ly", "ful", "ness", "al", "ive", "ion", "ation", "ment", "y", "ous", "ic", "ity", "ent", "ence"]
SUFFIXES += ["ant", "ance", "e", "ed", "ing", "ily", "ally", "able", "er", "th", "ese", "n"]
WORD_PARTNERS, VERB_PARTNERS = partners(CONFUSABLES), partners(CONFUSED_VERBS)


def plain(word: str) -> str:
    return word.lower().replace("’", "'")


def cased_like(model: str, word: str) -> str:
    capital = word == "i" or (model[:1].isupper() and model != "I")
    return word[:1].upper() + word[1:] if capital else word


def confused_verbs(word: str) -> list[str]:
    """The verbs that this one is taken for, in the same form."""
    own = [tag for tag, form in inflections(word).items() if form == word and tag.startswith("V")]
    others = [other for lemma in lemmas(word).get("VERB", ()) for other in VERB_PARTNERS.get(lemma, [])]
    return [inflections(other)[tag] for other in others for tag in own[:1] if tag in inflections(other)]


@lru_cache(maxsize=10_000)
def relatives(word: str) -> list[str]:
    """Common words on the same stem: success, successful, successfully."""
    stems = {word.removesuffix(suffix) for suffix in SUFFIXES if len(word) - len(suffix) >= 4}
    words = {stem + suffix for stem in stems for suffix in SUFFIXES} - {word, *inflections(word).values()}
    return sorted((other for other in words if frequency(other) > 1e6), key=lambda other: (-frequency(other), other))[
        :5
    ]
