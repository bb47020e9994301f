"""What correctors learn from: imported corpora, and the reviewed diaries of learners who opted in."""
