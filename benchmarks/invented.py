"""Invented claims of the kinds that the public sets seldom hold, filled in from templates.

The labels follow from the templates. They were written with the rules that they exercise, so they show
that a rule does its job, not how often it applies in a newsroom.
"""

import random
from typing import Any

S, R, N = "SUPPORTS", "REFUTES", "NOT ENOUGH INFO"
PEOPLE = ["Ines Farrow", "Nadia Okafor", "Ada Munro", "Petra Lindqvist", "Mei Tanaka", "Rosa Delgado", "Hana Weil"]
TOWNS = ["Orlaby", "Kestwick", "Tanemouth", "Brindlow", "Marrowgate", "Duncarrow", "Felsham"]

# Label, claim, then one text for each source.
TEMPLATES: dict[str, list[tuple[str, ...]]] = {
    "figures": [
        (S, "{town} zoo had over {n} million visitors.", "{town} zoo drew {n},140,000 visitors."),
        (R, "{town} zoo had over {n} million visitors.", "{town} zoo drew {less},940,000 visitors."),
        (S, "The {town} bridge cost £{n}.5m.", "The {town} bridge cost £{n},500,000 to build."),
        (R, "The {town} bridge cost £{n}.5m.", "The {town} bridge cost £{n}50,000 to build."),
        (S, "The {town} tunnel is longer than {n} km.", "The {town} tunnel is {n} miles long."),
        (R, "The {town} tunnel is more than {n} miles long.", "The {town} tunnel is {n},200 metres long."),
        (S, "Burglaries in {town} doubled.", "Burglaries in {town} went from {n}10 to {twice}20."),
        (R, "Burglaries in {town} doubled.", "Burglaries in {town} went from {n}10 to {n}90."),
        (S, "Rents in {town} rose by 25%.", "Rents in {town} went from £{four}00 to £{five}00 a month."),
        (R, "Rents in {town} rose by 50%.", "Rents in {town} went from £{four}00 to £{five}00 a month."),
        (S, "One in five homes in {town} is empty.", "In {town}, 20% of homes are empty."),
        (R, "More than a third of homes in {town} are empty.", "In {town}, 2{n}% of homes are empty."),
        (S, "{who} was born before {later}.", "{who} (born 4 May {year}) is a cellist."),
        (R, "{who} was born after {later}.", "{who} (born 4 May {year}) is a cellist."),
    ],
    "someone else": [
        (N, "{who} was born in {town}.", "{other} was born in {elsewhere}."),
        (N, "{who} is a dentist.", "{other} is a barrister who lives in {town}."),
        (N, "{who} was elected mayor of {town} in {year}.", "{other} was elected mayor of {town} in {later}."),
        (N, "Unemployment in {town} is {n}%.", "Unemployment in {elsewhere} is 1{n}%."),
        (N, "The Westgate pool in {town} has closed.", "The Eastgate pool in {town} has closed."),
        (N, "Unemployment in {town} was {n}% in {year}.", "In {later}, unemployment in {town} was 1{n}%."),
        (N, "{who} lived in {town} in {year}.", "{who} lived in {town} in {later}."),
        (R, "{who} directed Salt Harvest.", "{other} directed Salt Harvest on her own."),
        (R, "The {town} library opened in {year}.", "The {town} library opened in {later}."),
    ],
    "hearsay": [
        (N, "{who} took a bribe.", "A lawsuit alleges that {who} took a bribe from a builder."),
        (N, "{who} forged the receipts.", "{who} forged the receipts, her rivals claim."),
        (N, "{who} has resigned.", "{who} has reportedly resigned as treasurer."),
        (N, "{who} owns the {town} casino.", "It is rumoured that {who} owns the {town} casino."),
        (N, "{who} stole £{n}0,000.", "{who} is accused of stealing £{n}0,000 from the club."),
        (N, "The council is closing the {town} depot.", "The council could close the {town} depot."),
        (N, "{town} has a new stadium.", "{town} plans to build a new stadium."),
        (S, "{who} was accused of taking a bribe.", "A lawsuit alleges that {who} took a bribe from a builder."),
        (S, "{who} is the treasurer.", "{who}, the treasurer, allegedly took a bribe."),
    ],
    "compound": [
        (S, "{who} was born in {town} and has {n} children.", "{who} was born in {town}.", "{who} has {n} children."),
        (R, "{who} was born in {town} and has {n} children.", "{who} was born in {town}.", "{who} is childless."),
        (N, "{who} was born in {town} and has {n} children.", "{who} was born in {town}, where she still lives."),
        (N, "The {town} pool, which opened in {year}, has eight lanes.", "The {town} pool opened in {year}."),
    ],
    "pronouns": [
        (S, "{who} resigned in March.", "{who} chaired the board. She resigned in March. {filler}"),
        (R, "The {town} pool cost £{n}m.", "The {town} pool is on Mill Road. It cost £1{n}m. {filler}"),
        (N, "{who} resigned in March.", "{who} joined the board. {other} chaired it. She resigned in March."),
    ],
    "disagreement": [
        (N, "The {town} ferry runs on Sundays.", "The {town} ferry runs daily.", "No {town} ferry runs on Sundays."),
        (N, "{who} won the election.", "{who} won the election in {town}.", "{who} lost the election in {town}."),
    ],
    "off topic": [
        (N, "{town} has an airport.", "The {elsewhere} choir was founded in {year}. {filler}"),
        (N, "Coffee causes baldness.", "{who} opened a bakery in {town}. {filler}"),
    ],
}
FILLER = " ".join(
    f"Members then discussed the {topic} at some length, and agreed to come back to that matter at the next meeting."
    for topic in ("budget", "cost of the pool car", "resignation rules", "March agenda", "parking fees", "bins") * 2
)


def invented(each: int = 4, seed: int = 0) -> list[dict[str, Any]]:
    chance, rows = random.Random(seed), list[dict[str, Any]]()
    for kind, templates in TEMPLATES.items():
        for label, claim, *texts in templates * each:
            (who, other), (town, elsewhere) = chance.sample(PEOPLE, 2), chance.sample(TOWNS, 2)
            n, year = chance.randint(2, 9), chance.randint(1960, 2010)
            blanks = {"who": who, "other": other, "town": town, "elsewhere": elsewhere, "filler": FILLER}
            numbers = {"n": n, "less": n - 1, "twice": 2 * n, "four": 4 * n, "five": 5 * n, "year": year}
            values = blanks | numbers | {"later": year + chance.randint(2, 9)}
            documents = [{"title": "", "text": text.format(**values)} for text in texts]
            row = {"id": len(rows), "kind": kind, "label": label, "claim": claim.format(**values)}
            rows.append(row | {"documents": documents})
    return rows
