"""Run robots-batch audit on Spark, and write one CSV table with one header.

    spark-submit audit.py --binary robots-batch --warcs paths.txt --output out -- --agents @ai
    spark-submit audit.py --binary robots-batch --urls urls.csv --snapshot snapshot --output out

What follows -- is passed to robots-batch audit.
"""

import argparse
import csv
import shlex
import sys
import tarfile
import tempfile
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from pyspark import RDD, SparkContext, SparkFiles, StorageLevel

# Only an executor knows where the shipped files are, so a partition's first
# lines say so. Status 3 means that the rows are complete, though some are errors.
PRELUDE = """
IFS= read -r binary || exit 0
IFS= read -r snapshot
audit() { "$binary" audit "$@"; status=$?; [ $status = 0 ] || [ $status = 3 ] || exit $status; }
"""
# Each file runs alone, so that its redirects are followed as in a direct run.
WARC_SCRIPT = PRELUDE + 'while IFS= read -r path; do audit --robots "$path" "$@" </dev/null; done'
URL_SCRIPT = PRELUDE + 'audit - --sites "$snapshot/snapshot" "$@"'

SNAPSHOT_ARCHIVE = "snapshot.tar"


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--binary", type=Path, required=True, help="robots-batch, built for the executors")
    inputs = parser.add_mutually_exclusive_group(required=True)
    inputs.add_argument("--warcs", help="a list of WARC files, one a line, at paths that every executor can read")
    inputs.add_argument("--urls", help="a list of URLs, or a CSV table with a header and one row a line")
    parser.add_argument("--snapshot", type=Path, help="the folder that judges --urls")
    parser.add_argument("--output", required=True, help="a new folder for the table")
    parser.add_argument("--partitions", type=int, help="at least this many (default: Spark's parallelism)")
    parser.add_argument("flags", nargs="*", help="for robots-batch audit")
    arguments = parser.parse_args()
    if (arguments.urls is None) != (arguments.snapshot is None):
        parser.error("--urls and --snapshot go together")
    if arguments.urls and any(flag.lower().split("=")[-1] in ("summary", "rules") for flag in arguments.flags):
        parser.error("totals of --urls would be those of each partition: write verdicts and group them in Spark")
    if any(flag.startswith(("-o", "--output")) or flag.lower().split("=")[-1] in ("jsonl", "xlsx", "html", "table", "tsv")
           for flag in arguments.flags):
        parser.error("the job writes CSV to --output")
    return arguments


def pipe_through(lines: RDD[str], script: str, binary: str, flags: list[str], header: list[str]) -> RDD[str]:
    def with_prelude(partition: Iterable[str]) -> Iterator[str]:
        rows = iter(partition)
        first = next(rows, None)
        if first is None:
            return iter(())
        return chain([SparkFiles.get(binary), SparkFiles.get(SNAPSHOT_ARCHIVE), *header, first], rows)

    # Without checkCode, a partition whose command fails would just be missing.
    command = shlex.join(["/bin/sh", "-c", script, "robots-batch", *flags])
    return lines.mapPartitions(with_prelude).pipe(command, checkCode=True)


def count_errors(rows: RDD[str], header: str) -> int:
    """Count the rows that are errors, or that sum some up."""
    names = next(csv.reader([header]))

    def is_error(cells: list[str]) -> bool:
        if "verdict" in names:
            return cells[names.index("verdict")] == "error"
        return cells[names.index("error")] != "0" if "error" in names else "error" in cells

    def count(partition: Iterable[str]) -> list[int]:
        csv.field_size_limit(sys.maxsize)
        return [sum(map(is_error, csv.reader(partition)))]

    return int(rows.mapPartitions(count).sum())


def run(spark: SparkContext, arguments: argparse.Namespace, scratch: str) -> None:
    spark.addFile(str(arguments.binary.resolve()))
    lines = spark.textFile(arguments.warcs or arguments.urls, arguments.partitions or spark.defaultParallelism)
    lines = lines.filter(lambda line: line.strip() != "")
    script, input_header = WARC_SCRIPT, []
    if arguments.urls:
        with tarfile.open(f"{scratch}/{SNAPSHOT_ARCHIVE}", "w", dereference=True) as archive:
            archive.add(arguments.snapshot, "snapshot")
        spark.addArchive(f"{scratch}/{SNAPSHOT_ARCHIVE}")
        first = lines.first()
        script, input_header = URL_SCRIPT, ["url" if "/" in first or "." in first else first]
        lines = lines.filter(lambda line: line != input_header[0])

    output = pipe_through(lines, script, arguments.binary.name, arguments.flags, input_header)
    output.persist(StorageLevel.DISK_ONLY)
    total = output.count()  # runs every partition, side by side
    if total == 0:
        sys.exit("there are no cases to judge")
    header = output.first()
    rows = output.filter(lambda line: line != header)
    errors = count_errors(rows, header)
    # Joining partitions keeps their order only by sorting.
    table = spark.parallelize([header], 1).union(rows).zipWithIndex().map(lambda pair: (pair[1], pair[0]))
    in_order = table.sortByKey(numPartitions=1)  # type: ignore[call-overload]  # the stubs take int for unordered
    in_order.values().saveAsTextFile(arguments.output)
    print(f"{rows.count()} rows, {errors} of them errors, in {arguments.output}/part-00000")


def main() -> None:
    arguments = parse_arguments()
    with tempfile.TemporaryDirectory() as scratch, SparkContext(appName="robots-batch audit") as spark:
        run(spark, arguments, scratch)


if __name__ == "__main__":
    main()
