"""A brief console for Snakemake: one line per job. Its own log file keeps everything."""

import logging
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

_HIDDEN_EVENTS = {
    "job_info",
    "job_started",
    "group_info",
    "job_finished",
    "run_info",
    "resources_info",
    "workflow_started",
}
_HIDDEN_TEXT = (
    "Select jobs", "DAG of jobs will", "Touching output", "Updating ", "Using shell", "Removing ",
    "RuleException:\nCalledProcessError", "Activating conda", "Assuming unrestricted", "Job ",
    "Complete log", "Elapsed time", "Conda environments: ignored",
)  # fmt: skip


class BriefConsole(logging.Filter):
    """A job on a cluster cannot print here, so the cause of its failure is taken from its log."""

    def __init__(self, workflow: Any, when_idle: Callable[[], None]) -> None:
        super().__init__()
        self.workflow, self.finished = workflow, list[int]()
        self.when_idle = when_idle
        self.jobs: dict[int, tuple[str, float]] = {}

    def install(self, logger: logging.Logger) -> None:
        for handler in logger.handlers:
            if not isinstance(handler, logging.FileHandler):
                handler.filters.insert(0, self)

    def filter(self, record: logging.LogRecord) -> bool:
        about: dict[str, Any] = vars(record)
        event = str(getattr(about.get("event"), "value", ""))
        if event == "job_info":
            name = " ".join([about["rule_name"], *map(str, dict(about["wildcards"]).values())])
            self.jobs[about["jobid"]] = name, time.monotonic()
        elif event == "job_finished":
            self.finished.append(about["job_id"])
        elif event == "progress":
            for name, start in filter(None, map(self.jobs.get, self.finished)):
                seconds = time.monotonic() - start
                _say(f"[{about['done']:>3}/{about['total']}] {name} ({seconds:.0f} s)")
            self.finished.clear()
            return False
        elif str(record.msg).startswith("Nothing to be done"):
            _say(record.getMessage())
            self.when_idle()
            return False
        elif event == "job_error":
            remote = bool(self.workflow.non_local_exec)
            for log in map(Path, about["log"][:1]):
                lines = log.read_text().splitlines() if remote and log.is_file() else []
                _say(" ".join([f"{about['rule_name']} failed (see {log}).", *lines[-1:]]))
                return remote  # the executor's own message says why it was killed
        return event not in _HIDDEN_EVENTS and not str(record.msg).startswith(_HIDDEN_TEXT)


def _say(line: str) -> None:
    print(line, file=sys.stderr, flush=True)
