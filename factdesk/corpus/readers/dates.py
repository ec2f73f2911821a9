from datetime import date


def iso_date(value: object) -> date | None:
    """Only year-month-day, with or without a time. A guess at 01/02/2024 could misdate a source."""
    try:
        return date.fromisoformat(str(value).strip()[:10])
    except ValueError:
        return None
