import os
import weakref

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"
os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"

# The same examples on every run, and no verdict that depends on the machine's speed.
settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

pytest_plugins = ["tests.kernels"]

LONGEST_ID = 60
# In seconds.
LONGEST_JOB_ENDING = 30


def pytest_make_parametrize_id(val, argname):
    """Keeps file contents out of test ids: parallel workers must agree on them, and gzip stamps the time."""
    if isinstance(val, bytes) or (isinstance(val, str) and len(val) > LONGEST_ID):
        return argname
    return None


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """The user folder. No test sees the real one."""
    folder = tmp_path / "home"
    monkeypatch.setenv("VGALIFE_HOME", str(folder))
    return folder


@pytest.fixture(autouse=True)
def no_job_outlives_its_test(monkeypatch):
    """A job left running would call what a later test has patched, or add to the memory that it measures."""
    from game.base.jobs import Job

    begun, begin = [], Job.__init__

    def begin_watched(job, work, **named):
        begin(job, work, **named)
        begun.append(weakref.ref(job))

    monkeypatch.setattr(Job, "__init__", begin_watched)
    yield
    for job in filter(None, (reference() for reference in begun)):
        job.stop()
        # One that waits on a test that failed never ends.
        job.wait(LONGEST_JOB_ENDING)


@pytest.fixture
def start(home):
    """Starts the game at its title, as often as a test likes. Starting again ends the run before."""
    from tests.player import Player

    running = []

    def start_again(**named):
        if running:
            running.pop().close()
        running.append(Player(**named))
        return running[0]

    yield start_again
    if running:
        running[0].close()


@pytest.fixture
def player(start):
    return start()
