"""index.html: one page that needs no network, and under --embed no other file."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

import jinja2

from mazeanim.base import limits
from mazeanim.batch.entries import PAGE, Batch, Entry, Made
from mazeanim.batch.folder import Folder
from mazeanim.batch.request import ANIMATIONS, STILLS, VIDEOS
from mazeanim.batch.wording import STATUS_WORDS, counted, for_review, name_order, visible
from mazeanim.options.values import bytes_text
from mazeanim.write import data_url

MARK = '<meta name="generator" content="mazeanim batch">'


class _Card(NamedTuple):
    entry: Entry
    shown: Made | None  # the file that the page plays
    source: str
    embedded: bool
    rank: int  # in the order of names


def write_gallery(batch: Batch, folder: Folder, embed: bool) -> tuple[str, ...]:
    """Returns notes for the user. The page is written as it is made, one animation in memory at a time."""
    entries = for_review(batch)
    embedded = _within_limit(entries) if embed else set()
    linked = sum(bool(entry.files) for entry in entries) - len(embedded) if embed else 0
    most = bytes_text(limits.EMBEDDED_BYTES)
    note = f"--embed stops at {most}, so {counted(linked, 'animation')} can be seen only beside the folder"
    ranks = {name: rank for rank, name in enumerate(sorted((each.name for each in entries), key=name_order))}

    def cards() -> Iterator[_Card]:
        for entry in entries:
            shown, inside = _shown(entry), entry.name in embedded
            source = "" if not shown else _data_url(folder.place(shown.path)) if inside else _link(shown.path)
            yield _Card(entry, shown, source, inside, ranks[entry.name])

    pages = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    pages.filters.update(link=_link, size=bytes_text, visible=visible, counted=counted)
    pieces = pages.get_template("gallery.html").generate(
        batch=batch,
        cards=cards(),
        changed=sum(entry.changed for entry in entries),
        note=note if linked else "",
        status_words=STATUS_WORDS,
        videos=VIDEOS,
    )
    folder.write(PAGE, (piece.encode(errors="backslashreplace") for piece in pieces))
    return (note,) if linked else ()


def _shown(entry: Entry) -> Made | None:
    liked = ANIMATIONS + VIDEOS + STILLS
    return next((file for suffix in liked for file in entry.files if file.path.endswith(suffix)), None)


def _within_limit(entries: list[Entry]) -> set[str]:
    names, room = set(), limits.EMBEDDED_BYTES
    for entry in entries:
        if (shown := _shown(entry)) and shown.bytes <= room:
            names.add(entry.name)
            room -= shown.bytes
    return names


def _link(path: str) -> str:
    return quote(os.fsencode(path))


def _data_url(file: Path) -> str:
    return data_url(file.read_bytes(), file.suffix)
