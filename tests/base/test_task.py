from game.base.jobs import Task, TaskPart


def test_a_part_of_a_part_reports_to_the_whole_and_stops_with_it():
    whole = Task()
    part = TaskPart(TaskPart(whole, 0.5, 0.5), 0.25, 0.5)
    part.progress = 0.5
    assert (whole.progress, part.progress, part.stopped) == (0.75, 0.5, False)
    whole.stop()
    assert (part.stopped, part.flag_address) == (True, whole.flag_address)
