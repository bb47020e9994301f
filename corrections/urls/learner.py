from django.urls import path

from corrections.views import diaries, points, progress, questions, writing

urlpatterns = [
    path("write/", writing.diary_new, name="diary_new"),
    path("write/<slug:kind>/<int:pk>/", writing.write, name="write"),
    path("write/<slug:kind>/<int:pk>/draft/", writing.draft_save, name="draft_save"),
    path("write/<slug:kind>/<int:pk>/discard/", writing.draft_discard, name="draft_discard"),
    path("diaries/", diaries.diaries, name="diaries"),
    path("diaries/<int:pk>/", diaries.diary, name="diary"),
    path("diaries/<int:pk>/retry/", diaries.diary_retry, name="diary_retry"),
    path("diaries/<int:pk>/withdraw/", diaries.diary_withdraw, name="diary_withdraw"),
    path("diaries/<int:pk>/<int:number>/", diaries.diary, name="diary"),
    path("diaries/<int:pk>/<int:number>/state/", diaries.diary_state, name="diary_state"),
    path("diaries/<int:pk>/<int:number>/answers/", diaries.diary_reveal, name="diary_reveal"),
    path("points/<int:pk>/try/", points.point_try, name="point_try"),
    path("points/<int:pk>/vote/", points.point_vote, name="point_vote"),
    path("points/<int:pk>/ask/", points.point_ask, name="point_ask"),
    path("progress/", progress.progress, name="progress"),
    path("progress/sharing/", progress.share_writing, name="share_writing"),
    path("progress/<int:pk>/", progress.progress, name="progress"),
    path("progress/<int:pk>/anki/", progress.anki_deck, name="anki_deck"),
    path("questions/", questions.questions, name="questions"),
    path("questions/<int:pk>/answer/", questions.question_answer, name="question_answer"),
]
