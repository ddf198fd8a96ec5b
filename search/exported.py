"""A model's export in the user's cache folder: made once, and made again if it is found damaged."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import msgspec

from assetmatch.search.hub import revision_of
from assetmatch.search.models import export_folder
from assetmatch.workspace.errors import Unavailable
from assetmatch.workspace.store import file_digest

_RECORD = "files.json"
_SECONDS_TO_REACH_THE_HUB = 10
_Record = dict[str, tuple[int, int, str]]
"""Each file's size, time of change and digest."""


def sound_export(kind: str, name: str) -> Path:
    folder = export_folder(kind, name)
    if not _is_sound(folder):
        from filelock import FileLock

        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{folder}.lock"):
            if not _is_sound(folder):
                _export(kind, name, folder)
    return folder


def _is_sound(folder: Path) -> bool:
    """Reading a model whole would slow every start, so only a file that has been touched is read."""
    try:
        record = msgspec.json.decode((folder / _RECORD).read_bytes(), type=_Record)
        return bool(record) and all(
            _stamp(folder / name) == (size, changed) or file_digest(folder / name) == digest
            for name, (size, changed, digest) in record.items()
        )
    except (OSError, msgspec.DecodeError):
        return False


def _stamp(path: Path) -> tuple[int, int]:
    stat = path.stat()
    return stat.st_size, stat.st_mtime_ns


def _export(kind: str, name: str, folder: Path) -> None:
    env = dict(os.environ)
    # Offline, the libraries try each file again and again: a minute and a half, on every command.
    if not Path(name).is_dir() and not _hub_answers(name):
        if not _download(name):
            raise not_to_be_had(kind, name, "the model hub could not be reached")
        env["HF_HUB_OFFLINE"] = "1"
    # One name, so that what a killed export left is cleared by the next.
    aside = folder.with_name(f".{folder.name}")
    shutil.rmtree(aside, ignore_errors=True)
    aside.mkdir()
    try:
        command = [sys.executable, "-P", "-m", "assetmatch.search.export", kind, name, str(aside)]
        child = subprocess.run(
            command, capture_output=True, text=True, errors="replace", check=False, env=env
        )
        if child.returncode:
            lines = child.stderr.strip().splitlines() or [f"exit {child.returncode}"]
            cause = next((line for line in reversed(lines) if re.match(r"[\w.]+Error: ", line)), lines[-1])
            raise not_to_be_had(kind, name, cause)
        record = {path.name: (*_stamp(path), file_digest(path)) for path in aside.iterdir()}
        (aside / _RECORD).write_bytes(msgspec.json.encode(record))
        shutil.rmtree(folder, ignore_errors=True)
        aside.rename(folder)
    finally:
        shutil.rmtree(aside, ignore_errors=True)


def _hub_answers(name: str) -> bool:
    """A refusal is an answer too, which the export will explain."""
    from huggingface_hub import get_hf_file_metadata, hf_hub_url
    from huggingface_hub.errors import HfHubHTTPError, HFValidationError

    try:
        url = hf_hub_url(name, "config.json", revision=revision_of(name))
        get_hf_file_metadata(url, timeout=_SECONDS_TO_REACH_THE_HUB)
    except Exception as error:  # The HTTP library under it differs by version, as do its errors.
        return isinstance(error, HfHubHTTPError | HFValidationError)
    return True


def _download(name: str) -> Path | None:
    from huggingface_hub.constants import HF_HUB_CACHE

    # The libraries give a name with no owner one of their own.
    begun = (path.parents[2] for path in Path(HF_HUB_CACHE).glob("models--*/snapshots/*/*"))
    return next((path for path in begun if path.name.endswith(f"--{name.replace('/', '--')}")), None)


def not_to_be_had(kind: str, name: str, cause: str) -> Unavailable:
    if Path(name).is_dir():
        way_on = "Check that the folder holds the whole model."
    elif download := _download(name):
        way_on = f"The next command carries on with the download. If this stays, delete {download}."
    else:
        way_on = f"Check the name and the network, or set models.{kind} to a folder that holds the model."
    return Unavailable("model_unavailable", f"The {kind} {name} could not be had ({cause[:200]}). {way_on}")
