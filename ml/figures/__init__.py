"""Amounts, dates and changes in English text, as intervals that can be compared outright."""
