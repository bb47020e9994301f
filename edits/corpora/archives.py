"""The files in a folder of archives, read in place. Nothing is unpacked to disk, so members' names do no harm."""

import gzip
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO, cast

from edits.errors import InputError

MAX_UNPACKED_BYTES = 4 * 2**30
MAX_DEPTH = 3  # a gzipped file in a .tar.gz
MAX_FILES = 200
DAMAGE = (OSError, EOFError, zlib.error, lzma.LZMAError, zipfile.BadZipFile, tarfile.TarError, NotImplementedError)


@dataclass(frozen=True)
class File:
    name: str
    opener: Callable[[ExitStack], IO[bytes]]
    declared_size: int | None  # gzip's own figure wraps around at 4 GB

    @contextmanager
    def open(self) -> Iterator[IO[bytes]]:
        try:
            with ExitStack() as stack:
                yield self.opener(stack)
        except DAMAGE as error:
            reason = getattr(error, "strerror", None) or "it is damaged or cut short"
            raise InputError(f"Cannot read {self.name}: {reason}.") from error

    def head(self, size: int) -> bytes:
        with self.open() as stream:
            return stream.read(size)

    def size(self) -> int:
        if self.declared_size is not None:
            return self.declared_size
        with self.open() as stream:
            return stream.seek(MAX_UNPACKED_BYTES + 1)


def check_size(size: int, name: str) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise InputError(f"{name} is over the limit of {MAX_UNPACKED_BYTES // 2**30} GB unpacked: split it up.")


def files_in(path: Path, name: str) -> list[File]:
    """The file itself, or those that it holds if it is gzip, zip or tar, whatever it is called."""
    if not path.is_file():
        raise InputError(f"Cannot read {name}: there is no such file.")
    whole = File(name, lambda stack: stack.enter_context(path.open("rb")), path.stat().st_size)
    files = list(islice(_unpacked(whole, depth=0), MAX_FILES + 1))
    if len(files) > MAX_FILES:
        raise InputError(f"{name} is over the limit of {MAX_FILES} files in one archive.")
    return files


def _unpacked(file: File, depth: int) -> Iterator[File]:
    head = file.head(tarfile.BLOCKSIZE)
    if head.startswith(b"\x1f\x8b"):
        members = _gzip_member(file)
    elif head.startswith((b"PK\3\4", b"PK\5\6")):
        members = _zip_members(file)
    elif head[257:263] in {b"ustar\0", b"ustar "} and b"\0" in head[:257]:
        members = _tar_members(file)
    else:
        yield file
        return
    if depth == MAX_DEPTH:
        raise InputError(f"{file.name} is over the limit of {MAX_DEPTH} archives inside one another: unpack it.")
    total = 0
    for member in members:
        total += member.declared_size or 0
        check_size(total, file.name)
        if not PurePosixPath(member.name).name.startswith(("._", ".DS_Store")):  # macOS adds these
            yield from _unpacked(member, depth + 1)


def _gzip_member(file: File) -> Iterator[File]:
    def opener(stack: ExitStack) -> IO[bytes]:
        return cast(IO[bytes], stack.enter_context(gzip.open(file.opener(stack))))

    yield File(file.name.removesuffix(".gz"), opener, None)


def _zip_members(file: File) -> Iterator[File]:
    def member(info: zipfile.ZipInfo) -> File:
        if info.flag_bits & 1:
            raise InputError(f"{file.name} is protected by a password: unpack it first.")
        return File(
            info.filename,
            lambda stack: stack.enter_context(stack.enter_context(zipfile.ZipFile(file.opener(stack))).open(info)),
            info.file_size,
        )

    with file.open() as stream, zipfile.ZipFile(stream) as archive:
        yield from (member(info) for info in archive.infolist() if not info.is_dir())


def _tar_members(file: File) -> Iterator[File]:
    def member(info: tarfile.TarInfo) -> File:
        def opener(stack: ExitStack) -> IO[bytes]:
            archive = stack.enter_context(tarfile.TarFile(fileobj=file.opener(stack)))
            return cast(IO[bytes], archive.extractfile(info))

        return File(info.name, opener, info.size)

    with file.open() as stream, tarfile.TarFile(fileobj=stream, errors="replace") as archive:
        yield from (member(info) for info in archive if info.isfile())
