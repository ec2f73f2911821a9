"""How a trained summariser's time and memory grow with the number of documents."""

import argparse
import random
import resource
import time
from pathlib import Path

from benchmarks.harness import report, rows
from ml.summarization.perceiver.writer import Writer

SENTENCES = 20


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("summarizer", type=Path)
    parser.add_argument("examples", type=Path, help="a FEVER file from benchmarks.summarizer_data")
    options = parser.parse_args()
    writer, (first, *others) = Writer(options.summarizer), rows(options.examples)
    chance = random.Random(0)
    # The first call pays for setting up.
    writer.write(first["claim"], first["documents"])
    for count in (10, 30, 100):
        unrelated = [" ".join(row["summary"] for row in chance.sample(others, SENTENCES)) for _ in range(count)]
        documents = [*unrelated, *first["documents"]][-count:]
        started = time.process_time()
        summary = writer.write(first["claim"], documents)
        report(
            f"{count} documents",
            words=sum(len(document.split()) for document in documents),
            cpu_seconds=time.process_time() - started,
            peak_mb=resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024,
            summary=summary,
        )


if __name__ == "__main__":
    main()
