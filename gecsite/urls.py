from django.urls import include, path

SUBJECTS = ["accounts", "reviews", "classes", "learner", "admin", "api"]

urlpatterns = [path("", include(f"corrections.urls.{subject}")) for subject in SUBJECTS]
