"""The files that we write for the user: the call log, screenshots and long results."""

import contextlib
import datetime
import itertools
import re
import secrets
import tempfile
from pathlib import Path

from filelock import FileLock, Timeout

from electroscope.core.errors import bad_argument

_FOLDER = ".electron-driver"
_MANIFEST = ".electroscope-files"
_LIST = re.compile(rf"\{_MANIFEST}(\.[0-9a-f]{{8}})?")
"""The first release kept one list for all runs, with no suffix."""
_LOG_BYTES = 5_000_000
_UNSAFE_NAME = re.compile(r'[<>:"/\\|?*\x00-\x1f]|^\.+$')


def project_root(start: Path) -> Path:
    """The nearest folder with a .git or a package.json."""
    marked = (p for p in (start, *start.parents) if (p / ".git").exists() or (p / "package.json").exists())
    return next(marked, start)


class Folder:
    """A folder that may hold the user's files too, and those of other runs. Each run lists the files that it
    wrote, and holds a lock on its list for as long as they are not for others to clear away."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._list = path / f"{_MANIFEST}.{secrets.token_hex(4)}"
        self._lock = _lock_of(self._list)

    def write(self, name: str, data: bytes) -> Path:
        """Another's file by that name stays, and ours gets a number."""
        self.path.mkdir(parents=True, exist_ok=True)
        if not self._lock.is_locked:
            self._lock.acquire()
        wanted = self.path / name
        if wanted.exists() and wanted in self.ours():
            wanted.unlink()
        for file in itertools.chain(
            [wanted], (wanted.with_stem(f"{wanted.stem}-{n}") for n in itertools.count(2))
        ):
            with contextlib.suppress(FileExistsError):
                file.touch(exist_ok=False)
                break
        try:
            file.write_bytes(data)
            with self._list.open("a", encoding="utf-8") as listing:
                listing.write(f"{file.stat().st_mtime_ns} {file.name}\n")
        except OSError:
            with contextlib.suppress(OSError):
                file.unlink()
            raise
        return file

    def ours(self) -> set[Path]:
        """Those that this run wrote and nobody has changed since."""
        return self._listed_in(self._list)

    def close(self) -> None:
        if self._lock.is_locked:
            self._lock.release()
            with contextlib.suppress(OSError):
                Path(self._lock.lock_file).unlink()

    def clean(self) -> int:
        """Delete the files of this run, and of those that are over."""
        self.close()
        removed = 0
        for listing in [one for one in self.path.glob(f"{_MANIFEST}*") if _LIST.fullmatch(one.name)]:
            lock = _lock_of(listing)
            with contextlib.suppress(Timeout, OSError):
                with lock:
                    for file in self._listed_in(listing):
                        file.unlink()
                        removed += 1
                    listing.unlink()
                Path(lock.lock_file).unlink()
        return removed

    def _listed_in(self, listing: Path) -> set[Path]:
        try:
            listed = set(listing.read_text(encoding="utf-8", errors="replace").split("\n"))
            return {f for f in self.path.iterdir() if f"{f.lstat().st_mtime_ns} {f.name}" in listed}
        except OSError:
            return set()


def _lock_of(listing: Path) -> FileLock:
    return FileLock(f"{listing}.lock", blocking=False, thread_local=False)


class Workspace:
    """Where the project cannot be written to, files go to a temporary folder that is kept for the user."""

    def __init__(self, root: Path, screenshots: Path | None = None) -> None:
        self.log_file = root / _FOLDER / "driver.log"
        self.screenshots = Folder(screenshots or root / _FOLDER / "screenshots")
        self.results = Folder(root / _FOLDER / "results")
        self.notes: list[str] = []
        self._spare: Path | None = None
        self._numbers = {"shot": itertools.count(1), "": itertools.count(1)}

    def open(self) -> None:
        """Clear away the last run's files."""
        self.screenshots.clean()
        self.results.clean()
        try:
            self.log_file.parent.mkdir(parents=True, exist_ok=True)
            self.log_file.touch()
            with (
                contextlib.suppress(FileExistsError),
                self.log_file.with_name(".gitignore").open("x") as ignored,
            ):
                ignored.write("*\n")
        except OSError as error:
            with contextlib.suppress(OSError):
                self.log_file = self._spare_folder() / "driver.log"
            self.notes.append(f"The project cannot be written to ({error}); files go to {self._spare}.")
        with contextlib.suppress(OSError):
            self.screenshots.path.mkdir(parents=True, exist_ok=True)

    def close(self) -> None:
        """Leave this run's files for the next to clear away."""
        self.screenshots.close()
        self.results.close()

    def log(self, line: str) -> None:
        stamp = datetime.datetime.now(datetime.UTC).isoformat(timespec="milliseconds")
        with contextlib.suppress(OSError):
            with self.log_file.open("ab", buffering=0) as file:
                file.write(f"{stamp} {line}\n".encode(errors="replace"))
                full = file.tell() > _LOG_BYTES
            if full:
                self.log_file.replace(self.log_file.with_suffix(".log.1"))

    def save_screenshot(self, png: bytes, name: str | None = None) -> Path | None:
        """None when no disk takes it."""
        if name is not None and (_UNSAFE_NAME.search(name) or len(name.encode()) > 200):
            raise bad_argument(f"name {name!r} is not a plain file name.", 'Leave out folders and <>:"|?*.')
        stem = (name or f"shot-{next(self._numbers['shot']):03}").removesuffix(".png")
        return self._write(self.screenshots, f"{stem}.png", png)

    def save_result(self, stem: str, suffix: str, data: bytes) -> Path | None:
        """Keep what does not fit in a reply. None when no disk takes it."""
        return self._write(self.results, f"{stem}-{next(self._numbers['']):03}{suffix}", data)

    def _write(self, folder: Folder, name: str, data: bytes) -> Path | None:
        with contextlib.suppress(OSError):
            return folder.write(name, data)
        with contextlib.suppress(OSError), contextlib.closing(Folder(self._spare_folder())) as spare:
            return spare.write(name, data)
        return None

    def _spare_folder(self) -> Path:
        self._spare = self._spare or Path(tempfile.mkdtemp(prefix="electroscope-files-"))
        return self._spare
