"""What a site runs on: Pyodide, Viz.js and zip.js from npm, and the packages installed here."""

import base64
import hashlib
import json
import shutil
import subprocess
import tarfile
from collections.abc import Iterator
from dataclasses import dataclass
from importlib.metadata import Distribution, distribution
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from cardlab.errors import CardlabError

WEB = Path(__file__).with_name("web")
SECONDS_FOR_A_STEP = 900


@dataclass(frozen=True)
class _NpmPackage:
    pinned: str
    sha512: str
    files: tuple[str, ...]


# The Pyodide is the one that the version of jupyterlite-pyodide-kernel in pyproject.toml wants.
_FROM_NPM = (
    _NpmPackage(
        "pyodide@314.0.8",
        "74Wq1kXOC+CCEzAfxuRAO701nAcCMLjf8NrwvWpu8S41dVMXwXmLQ05dYB+F4e46AdnGo0oq7YHSVUpHsoarLQ==",
        (
            "pyodide.mjs",
            "pyodide.asm.mjs",
            "pyodide.asm.wasm",
            "pyodide-lock.json",
            "python_stdlib.zip",
        ),
    ),
    _NpmPackage(
        "@viz-js/viz@3.31.0",
        "r7zlQdRvcwvIpjHGgs+KNWHeE/P5/Dq7k8ZAKaMCbZqomxCBJV78gVuQYaHzFVca+kB0mX0fMW9UFevCOBG50A==",
        ("dist/viz.js",),
    ),
    _NpmPackage(
        "@zip.js/zip.js@2.25.1",
        "/ZRBU5LNmnmj/4SGnvSmYe5UMavqeOg4MvfoMhAr0CRQGpRITwOJ8QD+9ppCIEkuzXJVDz0pIc8ZHCXoKCio1Q==",
        ("dist/zip-native.min.js",),
    ),
)

FOR_THE_KERNEL = ("comm", "ipython")
_FOR_THE_COURSE = ("chardet", "graphviz", "ipywidgets", "jinja2", "markdown-it-py", "pygments")
# jedi is 30 MB that IPython can complete names without. The other two hold only JavaScript.
_LEFT_OUT = {"jedi", "jupyterlab-widgets", "widgetsnbextension"}
_IN_A_BROWSER = {
    "extra": "",
    "os_name": "posix",
    "platform_system": "Emscripten",
    "sys_platform": "emscripten",
}
# Compiled modules are only speed-ups in these packages, which run without them.
_UNUSABLE = {".so", ".pyd", ".pyc", ".pyi", ".c"}


def write_runtime(folder: Path, kernel_wheels: Path) -> None:
    """Fill folder with start.js and all that it loads."""
    folder.mkdir(parents=True)
    for package in _FROM_NPM:
        _fetch(package, folder)
    # Of the packages that Pyodide lists, npm has none, and it would ask for them on an import.
    lock = folder / "pyodide-lock.json"
    listed = json.loads(lock.read_text(encoding="utf-8"))
    lock.write_text(json.dumps(listed | {"packages": {}}), encoding="utf-8")
    shutil.copyfile(WEB / "start.js", folder / "start.js")
    files = dict(_cardlab()) | dict(kernel_files(kernel_wheels))
    write_archive(folder / "packages.zip", files | installed(*FOR_THE_KERNEL, *_FOR_THE_COURSE))


def run_step(command: list[str], folder: Path, failure: str) -> None:
    """Run a program in folder, or raise CardlabError with the end of what it printed."""
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            timeout=SECONDS_FOR_A_STEP,
        )
    except subprocess.TimeoutExpired:
        raise CardlabError(f"{failure}: it took over {SECONDS_FOR_A_STEP // 60} minutes.") from None
    if done.returncode:
        raise CardlabError("\n".join([f"{failure}. It said:", *done.stdout.splitlines()[-10:]]))


def _fetch(package: _NpmPackage, folder: Path) -> None:
    with TemporaryDirectory(prefix="cardlab-") as scratch:
        command = [shutil.which("npm") or "npm", "pack", "--prefer-offline", package.pinned]
        run_step(command, Path(scratch), f"npm could not fetch {package.pinned}")
        fetched = next(Path(scratch).glob("*.tgz"), None)
        if not fetched or _sha512(fetched) != package.sha512:
            raise CardlabError(f"What npm fetched as {package.pinned} has the wrong checksum.")
        with tarfile.open(fetched) as archive:
            for name in package.files:
                file = archive.extractfile(f"package/{name}")
                assert file, name
                # Some servers give .mjs a type that a browser refuses to run.
                (folder / Path(name).name.replace(".mjs", ".js")).write_bytes(file.read())


def _sha512(path: Path) -> str:
    return base64.b64encode(hashlib.sha512(path.read_bytes()).digest()).decode()


def installed(*names: str) -> dict[str, bytes]:
    """Return the files of these installed packages, and of all that they need in a browser."""
    files: dict[str, bytes] = {}
    seen, waiting = set(_LEFT_OUT), list(names)
    while waiting:
        name = canonicalize_name(waiting.pop())
        if name not in seen:
            seen.add(name)
            package = distribution(name)
            files |= dict(_files_of(package))
            needs = map(Requirement, package.requires or ())
            waiting += [n.name for n in needs if not n.marker or n.marker.evaluate(_IN_A_BROWSER)]
    return files


def _files_of(package: Distribution) -> Iterator[tuple[str, bytes]]:
    if not package.files:
        raise CardlabError(
            f"{package.name} was installed without a list of its files, so it cannot be copied "
            "into a site. Install cardlab with pip, in a new virtual environment."
        )
    for path in package.files:
        if path.parts[0].endswith(".dist-info"):
            # The rest says how and where it was installed on this machine.
            wanted = path.name == "METADATA" or "licen" in str(path).lower()
        else:
            wanted = path.parts[0] != ".." and not path.is_absolute()
        if wanted and path.suffix not in _UNUSABLE:
            yield path.as_posix(), path.read_binary()


def _cardlab() -> Iterator[tuple[str, bytes]]:
    """Yield cardlab's files from where it is imported: an editable install lists none."""
    package = WEB.parent.parent
    for path in package.rglob("*"):
        name = path.relative_to(package.parent)
        if path.is_file() and path.suffix not in _UNUSABLE and name.parts[1] != "notebooks":
            yield name.as_posix(), path.read_bytes()


def kernel_files(wheels: Path) -> Iterator[tuple[str, bytes]]:
    """Yield the files of JupyterLite's kernel, from the wheels that its extension carries."""
    for path in [*wheels.glob("pyodide_kernel-*.whl"), *wheels.glob("ipykernel-*.whl")]:
        with ZipFile(path) as wheel:
            yield from ((name, wheel.read(name)) for name in wheel.namelist())


def write_archive(path: Path, files: dict[str, bytes]) -> None:
    """Write a zip that is the same whenever its files are."""
    with ZipFile(path, "w") as archive:
        for name, data in sorted(files.items()):
            archive.writestr(ZipInfo(name), data, ZIP_DEFLATED)
