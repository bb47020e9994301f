from django import forms
from django.utils.translation import gettext_lazy as _

from corrections.models import Course, Role, User


class TeachersForm(forms.ModelForm[Course]):
    teachers = forms.ModelMultipleChoiceField(
        User.objects.exclude(role=Role.LEARNER).filter(is_active=True).order_by("name", "username"),
        label=_("Teachers"),
        widget=forms.CheckboxSelectMultiple,
        help_text=_("They see the class’s diaries. Those whom you take off lose sight of them at once."),
        error_messages={"required": _("A class needs at least one teacher.")},
    )

    class Meta:
        model = Course
        fields = ["teachers"]


class PeopleFilter(forms.Form):
    q = forms.CharField(label=_("Name or username"), max_length=150, required=False, widget=forms.SearchInput)
