import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "gecsite.settings")

app = Celery("akapen")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.set_default()  # for every thread
