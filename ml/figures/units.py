"""The units that news copy uses, each with its kind and its size in that kind's base unit."""

from ml.figures.figure import PERCENT

# "Pounds" is taken for money, and "tons" has no one size, so neither converts to kilograms.
TABLE: dict[str, dict[str, float]] = {
    PERCENT: {"%|percent|per cent|pc": 1},
    "points": {"percentage points|percentage point": 1},
    "$": {"$|us$|usd|dollars|dollar|us dollars": 1},
    "£": {"£|gbp|pounds|pound": 1},
    "€": {"€|eur|euros|euro": 1},
    "₹": {"₹|rs|rs.|rupees": 1},
    "¥": {"¥|yen": 1},
    "m": {
        "mm|millimetres|millimeters": 0.001,
        "cm|centimetres|centimeters": 0.01,
        "m|metre|metres|meter|meters": 1,
        "km|kilometre|kilometres|kilometer|kilometers": 1000,
        "inch|inches": 0.0254,
        "ft|foot|feet": 0.3048,
        "yard|yards": 0.9144,
        "mi|mile|miles": 1609.344,
    },
    "m²": {
        "m²|m2|sq m|square metres|square meters": 1,
        "km²|km2|sq km|square km|square kilometres|square kilometers": 1e6,
        "sq ft|square feet": 0.09290304,
        "sq mi|square miles": 2_589_988.110336,
        "acre|acres": 4046.8564224,
        "ha|hectare|hectares": 1e4,
    },
    "kg": {
        "mg|milligrams": 1e-6,
        "g|gram|grams": 0.001,
        "kg|kilo|kilos|kilogram|kilograms": 1,
        "lb|lbs": 0.45359237,
        "tonne|tonnes|metric tons": 1000,
    },
    "litres": {"ml|millilitres|milliliters": 0.001, "litre|litres|liter|liters": 1},
    "km/h": {"km/h|kph|kilometres per hour|kilometers per hour": 1, "mph|miles per hour|miles an hour": 1.609344},
    "watts": {"kw|kilowatts": 1e3, "mw|megawatts": 1e6, "gw|gigawatts": 1e9},
    "°C": {"°c|degrees celsius": 1},
    "°F": {"°f|degrees fahrenheit": 1},
    "hours": {"seconds": 1 / 3600, "minute|minutes": 1 / 60, "hour|hours": 1, "day|days": 24, "week|weeks": 168},
    "months": {"month|months": 1, "year|years": 12, "decade|decades": 120},
}
UNITS = {
    name: (kind, size) for kind, sizes in TABLE.items() for names, size in sizes.items() for name in names.split("|")
}
CURRENCY_SIGNS = ["$", "us$", "usd", "£", "gbp", "€", "eur", "₹", "rs", "rs.", "¥"]
FRACTIONS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "tenth": 10}
