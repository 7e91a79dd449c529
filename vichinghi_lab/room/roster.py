"""Which class a room is for: opening one, naming one and deleting one. Call them on the server's thread."""

from pathlib import Path

from ..classdata import classes
from ..course.results import SUFFIX, Results
from ..locales import BadInput
from . import lead, log
from .resume import resume
from .room import Room
from .server import Server


def checked(name: object) -> str:
    """Before a server is started for it."""
    if not isinstance(name, str):
        raise BadInput("classes.bad.name", given=name)
    Results(classes.named(Path(classes.FOLDER), name))
    return name


def is_blank(room: Room) -> bool:
    """Whether it has neither a class nor anything to keep, so that any class may have it."""
    has_answers = any(batch.tries or batch.sentences for batch in room.results.batches.values())
    return not (room.is_named or has_answers or room.class_file.exists())


def open_class(server: Server, name: str) -> None:
    """Pupils who wait in a blank room stay. Any other room is closed, so that two classes never mix."""
    path = classes.named(server.room.classes, name)
    if path == server.room.class_file:
        return
    if not Results(path).path.exists():  # the release kept answers in the room's log alone
        for each in log.of_class(server.folder, path.stem):
            resume(each, to_read=True)
    if not is_blank(server.room):
        server.next_class()
    room = server.room
    blank = room.results.path
    classes.ensure(path)
    room.belong_to(path.stem)
    blank.unlink(missing_ok=True)
    lead.take_up(room)


def name_class(room: Room, name: str) -> None:
    """Give a name to a room that has done its work without one."""
    path = classes.named(room.classes, name)
    if path.exists():
        raise BadInput("classdata.bad.class_exists", name=path.stem)
    try:
        for old, new in ((room.class_file, path), (room.results.path, path.with_suffix(SUFFIX))):
            if old.exists():
                old.rename(new)
    except OSError as error:
        raise BadInput("classes.bad.file", path=error.filename, why=error.strerror) from None
    classes.ensure(path)
    room.belong_to(path.stem)
    room.keep_place()


def delete_class(server: Server, name: str) -> None:
    """The class's own file goes last, so that a class that is only half deleted is still on the list."""
    path = classes.named(server.room.classes, name)
    if path == server.room.class_file:
        server.next_class()
        server.notice = None  # which would say that the class is kept
    try:
        for each in (*log.of_class(server.folder, path.stem), path.with_suffix(SUFFIX), path):
            each.unlink(missing_ok=True)
    except OSError as error:
        raise BadInput("classes.bad.file", path=error.filename, why=error.strerror) from None
