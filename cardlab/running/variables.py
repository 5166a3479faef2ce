"""What a run holds at one moment: the variables of its frames, and the constants of its code."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from types import CodeType, FrameType, FunctionType, MemberDescriptorType, SimpleNamespace
from typing import Any, NamedTuple

from cardlab.running.source import codes_in, is_library_class


class Variable(NamedTuple):
    name: str
    value: Any
    frame: FrameType  # the outermost frame that can reach it


def variables_of(frames: Sequence[FrameType]) -> Iterator[Variable]:
    """Yield the local variables of frames, and the globals that they or their helpers use."""
    for frame in frames:
        if frame.f_locals is not frame.f_globals:
            for name, value in list(frame.f_locals.items()):
                if name.isidentifier():  # a comprehension has one called ".0"
                    yield Variable(name, value, frame)
    seen = set[str]()
    for frame, code in codes_of(frames):
        for name in code.co_names:
            if name in frame.f_globals and name not in seen:
                seen.add(name)
                yield Variable(name, frame.f_globals[name], frame)


def codes_of(frames: Sequence[FrameType]) -> Iterator[tuple[FrameType, CodeType]]:
    """Yield the code of each frame, and that of every helper which it may call."""
    seen = set[int]()
    for frame in frames:
        home, waiting = frame.f_globals, [frame.f_code]
        while waiting:
            if id(whole := waiting.pop()) in seen:
                continue
            seen.add(id(whole))
            for code in codes_in(whole):
                yield frame, code
                for helper in map(home.get, code.co_names):
                    if isinstance(helper, FunctionType) and helper.__globals__ is home:
                        waiting.append(helper.__code__)


def fields_of(value: object) -> dict[str, Any]:
    """Return the attributes of an object or a class, unless they are a library's business."""
    kind = value if isinstance(value, type) else type(value)
    if kind is not SimpleNamespace and is_library_class(kind):
        return {}
    fields = object.__getattribute__(value, "__dict__") if type(value).__dictoffset__ else {}
    slots = [slot for slot in vars(type(value)).values() if type(slot) is MemberDescriptorType]
    found = {name: field for name, field in fields.items() if not name.startswith("__")}
    for slot in () if value is kind else slots:
        with suppress(AttributeError):  # it has no value yet
            found[slot.__name__] = slot.__get__(value)
    return found
