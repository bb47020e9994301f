"""English's closed word classes."""


def _words(listing: str) -> frozenset[str]:
    return frozenset(listing.split())


ARTICLES = _words("a an the")
POSSESSIVES = _words("my your his her its our their")
DETERMINERS = ARTICLES | POSSESSIVES | _words("this that these those some any each every another no all both")
PRONOUNS = _words(
    "i you he she it we they me him her us them mine yours hers ours theirs myself yourself himself herself itself "
    "ourselves themselves who whom whose which what that there one someone anyone everyone somebody anybody "
    "everybody nobody something anything everything nothing"
)
PREPOSITIONS = _words(
    "about above across after against along among around as at before behind below beside between beyond by "
    "despite during except for from in inside into like near of on onto outside over per since than through "
    "throughout till to toward towards under until upon via with within without"
)
PARTICLES = _words("up down out off away back")
CONJUNCTIONS = _words("and but or nor so because although though if unless while whereas when whether that")
ADVERBS = _words("not never very too also much more most less ago just only yet still even where how why here then")
MODALS = _words("can could may might must shall should will would")
AUXILIARIES = MODALS | _words("be am is are was were been being have has had having do does did")
NEGATIVES = _words("not no never nobody nothing none neither nor without hardly nowhere")
FUNCTION_WORDS = DETERMINERS | PRONOUNS | PREPOSITIONS | PARTICLES | CONJUNCTIONS | AUXILIARIES
