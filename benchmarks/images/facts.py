"""Invented facts for images to carry, and claims in other words that they settle."""

from random import Random
from typing import NamedTuple

STARTS = "Ash Bel Cor Dun Elm Fen Gar Hal Ket Lor Mar Nor Oak Pen Red Sel Tor Ul Ven Wex Yar Brin Clay Stan"
ENDS = "ford wick mouth bury stead holm leigh combe"
DISTRICTS = ["Eastgate", "Old Town", "Riverside", "Millfield", "Harbour", "Kingsmead", "Northwood", "St Anne's"]
MONTHS = ["January", "February", "March", "April", "May", "June", "July", "August", "September", "October"]
# A heading, a column's name, a claim, and the range of the figures.
MEASURES = [
    ("Burglaries recorded in {town}", "Burglaries", "{town} recorded {n} burglaries in {key}.", 40, 900),
    ("New homes built in {town}", "Homes built", "{n} new homes were built in {town} in {key}.", 20, 700),
    ("Library visits in {town}", "Visits", "Libraries in {town} had {n} visits in {key}.", 4000, 90000),
    ("Parking fines issued in {town}", "Fines", "{town} issued {n} parking fines in {key}.", 300, 9000),
    ("Trees planted in {town}", "Trees", "In {key}, {town} planted {n} trees.", 100, 3000),
    ("Potholes repaired in {town}", "Potholes", "{town} fixed {n} potholes in {key}.", 100, 2500),
]
# What the image says, a claim that agrees, and one that does not. `n` and `m` are different figures.
STATEMENTS = [
    (
        "From Monday, a single bus fare in {town} will rise from £1.{n} to £2.{m}. Passes are not affected.",
        "A single bus ticket in {town} will cost £2.{m}.",
        "Bus fares in {town} are being cut.",
    ),
    (
        "Thank you for your patience. The {town} swimming pool is closed until {month} while its roof is repaired.",
        "The swimming pool in {town} is shut for roof repairs.",
        "The swimming pool in {town} is open as usual.",
    ),
    (
        "Last night {town} councillors voted by {n} to 7 to keep the market hall open. Traders welcomed the result.",
        "Councillors in {town} decided that the market hall will stay open.",
        "Councillors in {town} voted unanimously to close the market hall.",
    ),
    (
        "Firefighters rescued {n} people from a block of flats in {town} this morning. Nobody was injured.",
        "{n} people were rescued from flats in {town}.",
        "{m} people were rescued from flats in {town}.",
    ),
    (
        "Tests show that tap water in {town} is safe to drink again. There is no need to boil it.",
        "It is safe to drink the tap water in {town}.",
        "The tap water in {town} is unsafe to drink.",
    ),
    (
        "The new {town} footbridge cost £{n} million and opened in {month} 2024, two years later than first announced.",
        "The footbridge in {town} cost £{n} million.",
        "The footbridge in {town} opened in 2019.",
    ),
]
SIGNS = [
    ("{town} Beach|No dogs allowed|at any time", "Dogs are banned from {town} Beach.", "{town} Beach allows dogs."),
    (
        "{town} Castle|Entry is free|for children under 12",
        "Children under 12 get into {town} Castle for free.",
        "Children under 12 must pay to enter {town} Castle.",
    ),
    (
        "{town} Bridge|Weight limit {n} tonnes",
        "The weight limit on {town} Bridge is {n} tonnes.",
        "The weight limit on {town} Bridge is {m} tonnes.",
    ),
    ("{town} Town Hall|Built in 18{n}", "{town} Town Hall was built in 18{n}.", "{town} Town Hall was built in 19{m}."),
]


class Statement(NamedTuple):
    town: str
    text: str
    true: str
    false: str


class Figures(NamedTuple):
    """`others` is a second series, such as an earlier year's."""

    town: str
    heading: str
    key_name: str
    column: str
    keys: list[str]
    values: list[int]
    others: list[int]
    wording: str

    def claim(self, random: Random, *, true: bool, year: str = "") -> str:
        """A false figure is another row's, so that finding it in the image is not enough."""
        at, other = random.sample(range(len(self.keys)), 2)
        key = f"{self.keys[at]} in {year}" if year else self.keys[at]
        return self.wording.format(town=self.town, key=key, n=f"{self.values[at if true else other]:,}")


def towns(random: Random) -> list[str]:
    names = [start + end for start in STARTS.split() for end in ENDS.split()]
    return random.sample(names, len(names))


def statement(random: Random, town: str, choices: list[tuple[str, str, str]] = STATEMENTS) -> Statement:
    n, m = random.sample(range(11, 96), 2)
    month = random.choice(MONTHS)
    return Statement(town, *(part.format(town=town, n=n, m=m, month=month) for part in random.choice(choices)))


def figures(random: Random, town: str, key_names: tuple[str, ...] = ("Year", "Month", "District")) -> Figures:
    heading, column, wording, low, high = random.choice(MEASURES)
    key_name, count = random.choice(key_names), random.randint(3, 6)
    first = random.randint(0, 4)
    keys = {
        "Year": [str(2016 + first + n) for n in range(count)],
        "Month": MONTHS[first : first + count],
        "District": random.sample(DISTRICTS, count),
    }[key_name]
    # At least 6% apart, or one would pass for the other rounded.
    steps = [round(high / 1.09**n * random.uniform(0.99, 1.01)) for n in range(18) if high / 1.09**n > low]
    values = random.sample(steps, 2 * count)
    return Figures(town, heading.format(town=town), key_name, column, keys, values[:count], values[count:], wording)


def background(town: str) -> str:
    """A page about the town that touches every subject and settles nothing."""
    return (
        f"# {town}\n\n{town} is a market town with a castle, a beach and a town hall. Its council publishes figures "
        "on housing, parking, trees and road repairs. The town has libraries, a swimming pool and a bus station.\n"
    )
