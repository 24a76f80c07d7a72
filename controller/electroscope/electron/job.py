"""What a process group is elsewhere. Windows' `taskkill /T` misses a process whose parent has gone."""

import sys
from typing import Any


def end_descendants_with(pid: int) -> None:
    """On Windows, whatever that process starts from now on is killed when it ends, however it ends."""
    if sys.platform == "win32":
        import win32api
        import win32con
        import win32job

        # pywin32's stubs have its handles wrong.
        jobs: Any = win32job
        api: Any = win32api
        job = jobs.CreateJobObject(None, "")
        limits = jobs.QueryInformationJobObject(job, jobs.JobObjectExtendedLimitInformation)
        limits["BasicLimitInformation"]["LimitFlags"] = jobs.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
        jobs.SetInformationJobObject(job, jobs.JobObjectExtendedLimitInformation, limits)
        process = api.OpenProcess(win32con.PROCESS_ALL_ACCESS, False, pid)
        jobs.AssignProcessToJobObject(job, process)
        # The job closes with its last handle, which is the process's own once ours has been dropped.
        ours = api.GetCurrentProcess()
        api.DuplicateHandle(ours, job, process, 0, False, win32con.DUPLICATE_SAME_ACCESS).Detach()
