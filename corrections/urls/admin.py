from django.urls import path

from corrections.views import corpus, people, status, versions

urlpatterns = [
    path("status/", status.status, name="status"),
    path("status/jobs/retry/", status.jobs_retry, name="jobs_retry"),
    path("status/jobs/<int:pk>/retry/", status.job_retry, name="job_retry"),
    path("status/jobs/<int:pk>/cancel/", status.job_cancel, name="job_cancel"),
    path("corpus/", corpus.corpus, name="corpus"),
    path("corpus/imports/<int:pk>/", corpus.corpus_import, name="corpus_import"),
    path("corpus/imports/<int:pk>/report/", corpus.import_report, name="import_report"),
    path("corpus/imports/<int:pk>/clean/", corpus.import_clean, name="import_clean"),
    path("corpus/imports/<int:pk>/remove/", corpus.import_remove, name="import_remove"),
    path("corpus/<slug:code>/", corpus.corpus_language, name="corpus_language"),
    path("corpus/<slug:code>/search/", corpus.corpus_search, name="corpus_search"),
    path("corpus/<slug:code>/export/<slug:kind>/", corpus.corpus_export, name="corpus_export"),
    path("models/", versions.models, name="models"),
    path("models/train/", versions.model_train, name="model_train"),
    path("models/<int:pk>/", versions.model, name="model"),
    path("models/<int:pk>/activate/", versions.model_activate, name="model_activate"),
    path("models/<int:pk>/roll-back/", versions.model_roll_back, name="model_roll_back"),
    path("models/<int:pk>/compare/", versions.model_compare, name="model_compare"),
    path("models/<int:pk>/export/", versions.model_export, name="model_export"),
    path("models/<int:pk>/delete/", versions.model_delete, name="model_delete"),
    path("people/", people.people, name="people"),
    path("people/learners/", people.people, {"learners": True}, name="people_learners"),
    path("people/classes/", people.people_classes, name="people_classes"),
    path("people/classes/<int:pk>/", people.move_class, name="move_class"),
    path("people/invite/", people.invite_teacher, name="invite_teacher"),
    path("people/<int:pk>/link/", people.reset_link, name="reset_link"),
    path("people/<int:pk>/deactivate/", people.set_active, {"active": False}, name="deactivate"),
    path("people/<int:pk>/reactivate/", people.set_active, {"active": True}, name="reactivate"),
]
