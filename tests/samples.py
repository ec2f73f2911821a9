"""Invented material for the tests."""

import json

PASSWORD = "seven quiet lanterns"

PAPERS = {
    "orla.md": (
        "---\naliases: [Old Silver]\n---\n# River Orla\n\n"
        "The River Orla rises in the Tane hills. It is 84 kilometres long. Otters returned to it in 2011.\n"
    ),
    "farrow.md": "# Ines Farrow\n\nInes Farrow is a Canadian cellist. She has recorded nine albums.\n",
    "harvest.md": "# Salt Harvest (film)\n\nSalt Harvest is a 2009 film directed by Tomas Weil. It lasts two hours.\n",
    "weil.md": "# Tomas Weil\n\nTomas Weil is a Danish screenwriter and director.\n",
    "board.txt": "The board voted to close the Pelham Street depot. The buses will move to the ring road in May.\n",
}


def wiki_page(name, *sentences, **extra):
    lines = "\n".join(f"{number}\t{sentence}" for number, sentence in enumerate([*sentences, ""]))
    return json.dumps({"id": name, "text": " ".join(sentences), "lines": lines, **extra}) + "\n"


LINKED_PAGES = "".join(
    [
        wiki_page(
            "Salt_Harvest_-LRB-film-RRB-",
            "Salt Harvest is a 2009 film directed by Tomas Weil .\tTomas Weil\tTomas_Weil",
            "It stars Zoë Amari as a keeper of bees .\tZoë Amari\tZoë_Amari",
            "It lasts two hours .",
        ),
        wiki_page("Tomas_Weil", "Tomas Weil is a Danish screenwriter and director .", "He lives in Oslo ."),
        wiki_page("Zoë_Amari", "Zoë Amari is a Canadian actress and cellist .", "", "She sings ."),
    ]
)
