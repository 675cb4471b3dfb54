import threading

import pytest

from game.base.errors import StoppedError
from game.base.jobs import Job


def test_a_job_reports_progress_and_raises_what_its_work_raised():
    halfway, released = threading.Event(), threading.Event()

    def work(task):
        task.progress = 0.5
        halfway.set()
        released.wait()
        task.check()

    job = Job(work)
    halfway.wait()
    assert (job.done, job.wait(0), job.progress) == (False, False, 0.5)
    job.stop()
    released.set()
    with pytest.raises(StoppedError):
        job.result()
    assert job.done
