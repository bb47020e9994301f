from django.urls import path

from corrections.views import classes

urlpatterns = [
    path("classes/", classes.classes, name="classes"),
    path("classes/new/", classes.class_new, name="class_new"),
    path("classes/<int:pk>/", classes.class_detail, name="class_detail"),
]
