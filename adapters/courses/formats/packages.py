"""XML and zip archives, within limits. Nothing is unpacked to disk, and nothing is fetched."""

import io
import zlib
from pathlib import Path
from typing import Self
from xml.etree.ElementTree import Element, ParseError, tostring
from zipfile import BadZipFile, ZipFile

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from adapters.courses.faults import refusal
from adapters.courses.files import MAX_MEGABYTES, MAX_UNPACKED_MEGABYTES

ZIP = b"PK\x03\x04"
MAX_MEMBERS = 10_000

_AGAIN = "Export it again."


def xml_root(file: Path, text: str) -> Element:
    """Its tags have no namespaces, as exporters differ in them."""
    try:
        root = fromstring(text.lstrip())
    except DefusedXmlException as error:
        raise refusal(file, None, "XML that defines entities is not read.", _AGAIN) from error
    except ParseError as error:
        cause = f"The XML is damaged: {str(error).partition(': line')[0]}."
        raise refusal(file, error.position[0], cause, _AGAIN) from error
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root


def content_of(element: Element | None) -> str:
    """With any HTML that was written straight into it."""
    if element is None:
        return ""
    return (element.text or "") + "".join(tostring(tag, "unicode") for tag in element)


class Archive:
    def __init__(self, file: Path, zipped: ZipFile) -> None:
        self._file = file
        self._zipped = zipped
        self.names = zipped.namelist()
        unpacked = sum(member.file_size for member in zipped.infolist())
        if len(self.names) > MAX_MEMBERS or unpacked > MAX_UNPACKED_MEGABYTES * 2**20:
            cause = (
                f"It is too large: over {MAX_MEMBERS:,} files, or {MAX_UNPACKED_MEGABYTES} MB "
                "when unpacked."
            )
            raise refusal(file, None, cause, "Save only the questions.")

    @classmethod
    def open(cls, file: Path, data: bytes) -> Self | None:
        """None for a damaged workbook, which its own reader explains."""
        try:
            return cls(file, ZipFile(io.BytesIO(data)))
        except (BadZipFile, NotImplementedError, ValueError) as error:
            if file.suffix.lower() in (".zip", ".imscc"):
                raise refusal(file, None, "The zip is damaged.", _AGAIN) from error
            return None

    def read(self, name: str) -> bytes:
        if self._zipped.getinfo(name).file_size > MAX_MEGABYTES * 2**20:
            cause = f"{name[:80]!r} unpacks to over {MAX_MEGABYTES} MB."
            raise refusal(self._file, None, cause, "Export fewer questions at a time.")
        try:
            with self._zipped.open(name) as member:
                return member.read(MAX_MEGABYTES * 2**20)
        except (BadZipFile, EOFError, OSError, RuntimeError, ValueError, zlib.error) as error:
            cause = f"{name[:80]!r} in the zip is damaged, or has a password."
            raise refusal(self._file, None, cause, _AGAIN) from error
