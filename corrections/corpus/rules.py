"""The cleaning rules, in words."""

from django.utils.translation import gettext_lazy as _

RULES = {
    "markup": (_("Colours and strikes"), _("Coloured text is kept, and struck text is removed.")),
    "html": (_("HTML"), _("Tags are removed, and entities become characters.")),
    "characters": (_("Stray characters"), _("Control characters are removed, and letters get their usual width.")),
    "tokenised": (_("Tokenised text"), _("Punctuation and contractions are joined up again.")),
    "approval": (_("Only “OK”"), _("A sentence that was replaced by praise counts as right.")),
    "praise": (_("Added praise"), _("“GOOD” and the like are cut off.")),
    "brackets": (_("Corrector’s brackets"), _("Remarks, questions and optional words go. The learner’s own stay.")),
    "alternatives": (_("Alternatives"), _("The choice nearest to what the learner wrote is taken.")),
    "remark": (_("Added remark"), _("What follows the sentence or an arrow is cut off.")),
    "unreviewed": (_("Unreviewed"), _("Nobody corrected or approved any sentence of the entry.")),
    "empty": (_("No words"), _("The sentence has no letters.")),
    "too_long": (_("Too long"), _("The sentence has over 1,000 characters.")),
    "open_strike": (_("Strike with no end"), _("There is no telling how much was struck out.")),
    "struck_out": (_("Struck out"), _("Nothing is left of the sentence.")),
    "language": (_("Wrong language"), _("The sentence or its correction is not in the language being learnt.")),
    "url": (_("Web address"), _("The sentence or its correction holds a link.")),
    "only_remark": (_("Only a remark"), _("The corrector commented, and neither corrected nor approved.")),
    "choices": (_("Unclear alternatives"), _("There is no telling where the choices around a slash begin and end.")),
    "length": (_("Length"), _("One side is at least twice as long as the other.")),
    "rewrite": (_("Something else"), _("The correction has little in common with the sentence.")),
    "repeated": (_("Repeated"), _("Another corrector gave the same correction.")),
}
