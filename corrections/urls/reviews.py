from django.urls import path

from corrections.views import queue, reviews

urlpatterns = [
    path("queue/", queue.queue, name="queue"),
    path("queue/sent/", queue.queue_sent, name="queue_sent"),
    path("queue/same-edits/", queue.queue_same_edits, name="queue_same_edits"),
    path("queue/same-edits/decide/", queue.decide_same_edits, name="decide_same_edits"),
    path("queue/<int:pk>/", reviews.review, name="review"),
    path("queue/<int:pk>/like/<int:correction_pk>/", queue.same_edit, name="same_edit"),
    path("queue/<int:pk>/next/", reviews.review_next, name="review_next"),
    path("queue/<int:pk>/take-back/", reviews.review_take_back, name="review_take_back"),
    path("queue/<int:pk>/news/", reviews.review_news, name="review_news"),
    path("queue/<int:pk>/retry/", reviews.review_retry, name="review_retry"),
    path("queue/<int:pk>/<slug:action>/", reviews.review_step, name="review_step"),
]
