from django.urls import include, path

from corrections.views import assignments, class_learners, class_reports, classes, rosters, slips

of_a_class = [
    path("", classes.class_detail, name="class_detail"),
    path("code/", classes.class_code, name="class_code"),
    path("code/new/", classes.class_new_code, name="class_new_code"),
    path("settings/", classes.class_settings, name="class_settings"),
    path("teachers/add/", classes.class_add_teacher, name="class_add_teacher"),
    path("teachers/<int:teacher_pk>/remove/", classes.class_remove_teacher, name="class_remove_teacher"),
    path("archive/", classes.class_archive, {"archived": True}, name="class_archive"),
    path("reopen/", classes.class_archive, {"archived": False}, name="class_reopen"),
    path("delete/", classes.class_delete, name="class_delete"),
    path("learners/", class_learners.class_learners, name="class_learners"),
    path("learners/<int:learner_pk>/", class_learners.class_learner, name="class_learner"),
    path("learners/<int:learner_pk>/remove/", class_learners.class_remove_learner, name="class_remove_learner"),
    path("learners/<int:learner_pk>/reset/", slips.class_reset_link, name="class_reset_link"),
    path("slips/", slips.class_slips, name="class_slips"),
    path("roster/", rosters.roster_upload, name="roster_upload"),
    path("roster/confirm/", rosters.roster_confirm, name="roster_confirm"),
    path("assignments/new/", assignments.assignment_new, name="assignment_new"),
    path("assignments/<int:assignment_pk>/", assignments.assignment, name="assignment"),
    path("assignments/<int:assignment_pk>/edit/", assignments.assignment_edit, name="assignment_edit"),
    path("assignments/<int:assignment_pk>/delete/", assignments.assignment_delete, name="assignment_delete"),
    path("errors/", class_reports.class_errors, name="class_errors"),
    path("exports/", class_reports.class_exports, name="class_exports"),
    path("exports/gradebook.csv", class_reports.gradebook_csv, name="gradebook_csv"),
    path("exports/gradebook.xlsx", class_reports.gradebook_xlsx, name="gradebook_xlsx"),
    path("exports/annotations.jsonl", class_reports.annotations_jsonl, name="annotations_jsonl"),
    path("exports/annotations.m2", class_reports.annotations_m2, name="annotations_m2"),
]

urlpatterns = [
    path("classes/", classes.classes, name="classes"),
    path("classes/new/", classes.class_new, name="class_new"),
    path("classes/<int:pk>/", include(of_a_class)),
    path("slip/<int:teacher_pk>/<slug:code>/", slips.use_slip, name="use_slip"),
]
