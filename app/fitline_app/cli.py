"""The `fitline` command."""

import argparse
import sys

from fitline_app import answer_key


def main() -> None:
    parser = argparse.ArgumentParser(prog="fitline")
    answer_key.add_arguments(parser.add_subparsers().add_parser("fit"))
    sys.exit(answer_key.run(parser.parse_args()))
