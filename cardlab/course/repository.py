"""Making an instructor's course repository, whose notebooks are its tests."""

import io
import sys
import sysconfig
from base64 import urlsafe_b64encode
from hashlib import sha256
from importlib.metadata import distribution
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from cardlab.course import record
from cardlab.course.contents import notebooks_in
from cardlab.errors import CardlabError
from cardlab.reading.notebook import notebooks

_PACKAGE = Path(__file__).resolve().parent.parent
_TEMPLATES = {
    "README.md": "README.md",
    "pytest.ini": "pytest.ini",
    "gitignore": ".gitignore",
    "tests.yml": ".github/workflows/tests.yml",
    "site.yml": ".github/workflows/site.yml",
    "check.yml": "for-students/check.yml",
}


def create(folder: Path) -> None:
    """Make folder a course repository. It must be new or empty, but for git's own folder."""
    if folder.exists() and not folder.is_dir():
        raise CardlabError(f"{folder} is a file. Name a new or empty folder.")
    if other := min((path.name for path in folder.glob("*") if path.name != ".git"), default=""):
        raise CardlabError(f"{folder} already holds {other}. Name a new or empty folder.")
    name, wheel = _wheel()
    files = _lessons() | {
        f"vendor/{name}": wheel,
        "requirements.txt": f"./vendor/{name}[site]\n".encode(),
        record.NAME: record.Record(source=record.HERE).text().encode(),
    }
    for template, place in _TEMPLATES.items():
        text = (_PACKAGE / "course" / "template" / template).read_text(encoding="utf-8")
        files[place] = text.replace("PYTHON_VERSION", "{}.{}".format(*sys.version_info)).encode()
    for place, data in files.items():
        (folder / place).parent.mkdir(parents=True, exist_ok=True)
        (folder / place).write_bytes(data)


def _lessons() -> dict[str, bytes]:
    return {name: (notebooks() / name).read_bytes() for name in notebooks_in(notebooks())}


def _wheel() -> tuple[str, bytes]:
    """Return the name and the contents of a wheel of this very cardlab.

    No index has cardlab, and an installed one has no source to build from. A copy in the
    repository also keeps the stored outputs true until the instructor chooses to upgrade.
    """
    installed = distribution("cardlab")
    stem = f"cardlab-{installed.version}"
    files = {
        f"cardlab/{path.relative_to(_PACKAGE).as_posix()}": path.read_bytes()
        for path in _PACKAGE.rglob("*")
        if path.is_file() and "__pycache__" not in path.relative_to(_PACKAGE).parts
    }
    files |= {f"cardlab/notebooks/{name}": data for name, data in _lessons().items()}
    prefix = Path(sysconfig.get_path("data")).resolve()
    for path in (Path(each.locate()).resolve() for each in installed.files or ()):
        if path.is_relative_to(prefix / "share"):  # JupyterLab's extensions
            files[f"{stem}.data/data/{path.relative_to(prefix).as_posix()}"] = path.read_bytes()
    for name in ("METADATA", "WHEEL", "entry_points.txt"):
        files[f"{stem}.dist-info/{name}"] = (installed.read_text(name) or "").encode()
    listing = f"{stem}.dist-info/RECORD"
    rows = [f"{name},sha256={_hash(data)},{len(data)}" for name, data in sorted(files.items())]
    files[listing] = "\n".join([*rows, f"{listing},,", ""]).encode()
    with io.BytesIO() as buffer:
        with ZipFile(buffer, "w") as archive:
            for name, data in sorted(files.items()):
                archive.writestr(ZipInfo(name), data, ZIP_DEFLATED)
        return f"{stem}-py3-none-any.whl", buffer.getvalue()


def _hash(data: bytes) -> str:
    return urlsafe_b64encode(sha256(data).digest()).decode().rstrip("=")
