from tests.standins.product import run


def test_the_terminal_has_the_commands_of_the_chats(tmp_path):
    course = tmp_path / "algebra.yaml"
    course.write_text("problems: [{id: q1, text: Solve 2x = 10., answer: x = 5}]")
    typed = ["/help", "/problem q9", "/problem Q1", "x = 10/2 = 5", "/progress", "/forget"]
    typed += ["/forget yes", "/forget"]
    rest = run(tmp_path, "chat", input="\n".join(typed), TUTORGATE_COURSE=course).stdout
    for said in (
        "/problem ID Work on a problem",
        "I can't find problem q9.\nProblems you can pick: q1",
        "Course problems solved: 1 of 1",
        "type /forget yes",
        "I have deleted all",
        "I hold nothing on you",
    ):
        assert said in rest
        rest = rest.partition(said)[2]
