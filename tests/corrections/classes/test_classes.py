from tests.factories import make_teacher


def test_a_teacher_makes_a_class_and_sees_its_join_code(client, db):
    teacher = make_teacher()
    client.force_login(teacher)
    assert client.get("/classes/new/").status_code == 200
    page = client.post("/classes/new/", {"name": "作文 2", "language": "ja", "time_zone": "Asia/Tokyo"}, follow=True)
    course = teacher.courses_taught.get()
    assert (course.name, course.language, course.time_zone) == ("作文 2", "ja", "Asia/Tokyo")
    assert course.join_code in page.text
    assert "作文 2" in client.get("/classes/").text
