""" "Seen before": python -m benchmarks.images.copies [--seed N] [--root FOLDER] [--cache FOLDER]

Images arrive one by one, as at a desk: originals, then lookalikes, then altered copies. The photographs come from
the Debian packages mate-backgrounds, lomiri-wallpapers-16.04, lomiri-wallpapers-20.04, plasma-workspace-wallpapers,
python3-skimage and opencv-doc, installed or unpacked under --root. Odd and even seeds get different ones.
"""

import time
from argparse import ArgumentParser
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from joblib import Memory
from PIL import Image

from benchmarks.harness import report
from benchmarks.images import drawing, facts
from benchmarks.images.altering import ALTERATIONS
from benchmarks.images.scenes import KINDS, scene
from factdesk.launcher.cli import set_up_django
from ml.runtime.picture_model import load_picture_model
from ml.vision.archive import Archive
from ml.vision.copies import copies_among
from ml.vision.looking import Eyes
from ml.vision.pixels import decode, within
from ml.vision.prints import Print, wording_vector

WALLPAPERS = "BytheWater ColdRipple ColorfulCups DarkestHour EveningGlow FallenLeaf Grey Kite OneStandsOut Path"
SKIMAGE = "astronaut. brick camera chelsea coffee coins grass gravel hubble ihc moon motorcycle retina rocket"
OPENCV = "aero aloe[LR] apple baboon basketball1 board building butterfly chicky fruits graf home leuven messi orange "
OPENCV += "smarties squirrel starry stuff sudoku"
# Where one of these names two files, they are two photographs of one scene, which must not match.
SCENES = [
    *(f"usr/share/wallpapers/{name}/contents/images/2560x1600.jpg" for name in WALLPAPERS.split()),
    *(f"usr/lib/python3/dist-packages/skimage/data/{name}*g" for name in SKIMAGE.split()),
    *(f"usr/share/doc/opencv-doc/examples/data/{name}*g" for name in OPENCV.split()),
]
FOLDERS = ["usr/share/backgrounds/*.jpg", "usr/share/backgrounds/mate/nature/*.jpg"]


class Arrival(NamedTuple):
    """Only images of one `family` are copies of each other."""

    family: str
    kind: str
    how: str
    data: bytes


def photographs(root: Path, seed: int) -> list[Path]:
    scenes = [[path] for pattern in FOLDERS for path in sorted(root.glob(pattern))]
    scenes += [sorted(root.glob(pattern)) for pattern in SCENES]
    return [path for paths in scenes[seed % 2 :: 2] for path in paths]


def arrivals(root: Path, seed: int, count: int) -> Iterator[Arrival]:
    random = Random(seed)
    towns = facts.towns(random)
    originals: dict[tuple[str, str], Image.Image] = {}
    lookalikes = []
    for n in range(count):
        kind, template, town = KINDS[n % len(KINDS)], random.getrandbits(32), towns.pop()
        originals[f"{kind} {n}", "generated"] = scene(kind, town, template, Random(template + 1)).image
        # Other facts in the same template; and the same wording, with only its town or only its figures changed.
        lookalikes.append((f"{kind} {n} b", scene(kind, towns.pop(), template, random).image))
        lookalikes.append((f"{kind} {n} c", scene(kind, town, template, Random(template + 1), towns.pop()).image))
    for path in photographs(root, seed):
        originals[str(path.relative_to(root)), "photograph"] = within(decode(path.read_bytes()), 10**6)
    for (family, kind), image in originals.items():
        yield Arrival(family, kind, "original", drawing.saved(image, "JPEG"))
    for family, image in lookalikes:
        yield Arrival(family, "generated", "lookalike", drawing.saved(image, "JPEG", random.randint(50, 90)))
    for (family, kind), image in originals.items():
        for alter in random.sample(ALTERATIONS, 2 if kind == "generated" else 3):
            yield Arrival(family, kind, alter.__name__, drawing.saved(alter(random, image), "JPEG"))


def print_of(data: bytes) -> Print:
    from factdesk.common.model_specs import viewer_spec

    return Eyes(load_picture_model(viewer_spec())).look_at(decode(data)).print


def measure(images: list[Arrival], look: Callable[[bytes], Print]) -> None:
    archive, prints, found, wrong, seconds = Archive(), list[Print](), defaultdict(list), [], 0.0
    for key, image in enumerate(images):
        prints.append(new := look(image.data))
        started = time.perf_counter()
        matches = [images[at] for at, _ in copies_among(new, ((at, prints[at]) for at in archive.candidates(new)))]
        seconds += time.perf_counter() - started
        archive.add(key, new.phash, new.vector, wording_vector(new.lines))
        if others := [match.family for match in matches if match.family != image.family]:
            wrong.append(image.how)
            print("false match:", key, image.family, image.how, others)
        if image.how not in ("original", "lookalike"):
            hit = any((match.family, match.how) == (image.family, "original") for match in matches)
            for group in ("all", image.kind, image.how):
                found[group].append(hit)
            if not hit:
                print("missed:", key, image.family, image.how)
    report("copies whose original was found", **{name: f"{sum(hits)}/{len(hits)}" for name, hits in found.items()})
    lookalikes = sum(image.how == "lookalike" for image in images)
    report(
        "images with a false match",
        all=f"{len(wrong)}/{len(images)}",
        lookalikes=f"{wrong.count('lookalike')}/{lookalikes}",
    )
    report("matching", seconds_an_image=seconds / len(images))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=2, help="1 was used for tuning")
    parser.add_argument("--templates", type=int, default=50)
    parser.add_argument("--root", type=Path, default=Path("/"))
    parser.add_argument("--cache", type=Path, help="keeps what the models saw, for the next run")
    options = parser.parse_args()
    set_up_django()
    images = list(arrivals(options.root, options.seed, options.templates))
    measure(images, Memory(options.cache, verbose=0).cache(print_of))


if __name__ == "__main__":
    main()
