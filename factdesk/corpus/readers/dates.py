import re
from contextlib import suppress
from datetime import date, datetime

FORMATS = ["%Y-%m-%d", "%Y/%m/%d", "%d %B %Y", "%d %b %Y", "%B %d, %Y", "%b %d, %Y"]
TIME = re.compile(r"[T ]\d\d:\d\d.*")


def plain_date(value: object) -> date | None:
    """Only forms with one reading. A guess at 01/02/2024 could misdate a source."""
    text = TIME.sub("", str(value).strip())
    for form in FORMATS:
        with suppress(ValueError):
            return datetime.strptime(text, form).date()
    return None
