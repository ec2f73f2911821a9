"""SRT and VTT transcripts: sentences joined across cues, each with its speaker and starting time."""

import html
import io
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import webvtt
from webvtt.errors import MalformedCaptionError, MalformedFileError

from factdesk.common.text import tidy
from factdesk.corpus.readers.drafts import Draft, Source, Unreadable
from factdesk.corpus.readers.sentences import Block, Piece, number_sentences
from factdesk.corpus.readers.text import read_string

VOICE = re.compile(r"<v(?:\.[\w.]+)? ([^<>]{1,80})>")
MARKUP = re.compile(r"</?(?:[biuc]|v|font|ruby|rt|lang)\b[^<>]*>|<[\d:.]{5,}>|\{\\[^{}]*\}")
NEW_VOICE = re.compile(r"(?:>>+|-)\s+")
NAME = re.compile(r"([^\W\d_][\w.'’-]*(?: [\w.'’-]+){0,3})(?: ?\([^()]{1,40}\))?:\s+")
BRACKETED = re.compile(r"[\[(]([^\[\]()]{1,40})[\])]:?\s+(?=[^\sa-z])")
PARTICLES = {"de", "da", "di", "del", "van", "von", "der", "la", "le", "al", "bin"}
# After a longer silence, unpunctuated captions are taken to start a new sentence.
PAUSE = 3


def read_subtitles(source: Source) -> Iterator[Draft]:
    text = "\n".join(line.strip() for line in read_string(source).strip().splitlines())
    try:
        cues = webvtt.from_buffer(io.StringIO(text), "vtt" if text.startswith("WEBVTT") else "srt")
    except (MalformedFileError, MalformedCaptionError) as error:
        raise Unreadable(f"it is not in the SRT or WebVTT format ({error})") from None
    yield source.draft("", number_sentences(turns(cues)))


def turns(cues: Any) -> Iterator[Block]:
    speaker, pieces, ended, last_line = "", list[Piece](), 0, ""
    labels = Counter(found[1] for cue in cues for line in cue.lines if (found := NAME.match(line)))
    for cue in cues:
        start = cue.start_in_seconds
        for position, line in enumerate(part for text in cue.lines for part in re.split(r"(?=<v[ .])", text)):
            voice, text = split_speaker(line, labels)
            # Rolling captions repeat the line before, to scroll it.
            if not text or (position == 0 and text == last_line and start <= ended):
                continue
            if (voice is not None and (voice != speaker or not voice)) or start - ended > PAUSE:
                yield Block(pieces, prefix=speaker and f"{speaker}: ")
                speaker, pieces = speaker if voice is None else voice, []
            pieces.append(Piece(text, clock(start)))
            ended, last_line = cue.end_in_seconds, text
    yield Block(pieces, prefix=speaker and f"{speaker}: ")


def split_speaker(line: str, labels: Counter[str]) -> tuple[str | None, str]:
    """The speaker is None if the line carries on, and empty if someone unnamed takes over."""
    text = tidy(html.unescape(MARKUP.sub("", line)))
    if tagged := VOICE.search(line):
        return tidy(html.unescape(tagged[1])), text
    if changed := NEW_VOICE.match(text):
        text = text[changed.end() :]
    if named := NAME.match(text):
        if is_name(named[1]) and (changed or named[1].isupper() or " " in named[1] or labels[named[1]] > 1):
            return named[1], text[named.end() :]
        # "Remember:" may be a name after all. No speaker is better than the wrong one.
        return ("" if changed or named[1].istitle() else None), text
    if named := BRACKETED.match(text):
        sure = " " in named[1] and is_name(named[1]) and not named[1].isupper()
        return (named[1], text[named.end() :]) if sure else ("", text)
    return ("" if changed else None), text


def is_name(label: str) -> bool:
    """Not "In 2020" or "The point is"."""
    *first, last = label.split()
    capitalised = all(not word.islower() or word in PARTICLES for word in first) and not last.islower()
    return capitalised and not (last.isdigit() and len(last) > 2)


def clock(seconds: int) -> str:
    hours, minutes = divmod(seconds // 60, 60)
    return f"at {hours}:{minutes:02}:{seconds % 60:02}" if hours else f"at {minutes}:{seconds % 60:02}"
