"""The `fitline` command."""

import argparse
import os
import sys

_ABOUT = """Learn line fitting with your hands.

  fitline [FILE]    serve the page on this computer and open it, on FILE if given
  fitline serve     serve the page without opening a browser
  fitline fit FILE  print both best lines for FILE
"""


def main() -> None:
    words = sys.argv[1:]
    command = words.pop(0) if words[:1] in (["serve"], ["fit"]) else ""
    parser = argparse.ArgumentParser(
        prog=f"fitline {command}".strip(),
        description=None if command else _ABOUT,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.error = lambda message: parser.exit(2, f"fitline: {message}\n")  # type: ignore[method-assign]
    # The work is many small sums, for which a pool of BLAS threads only takes cores away.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Each command imports only what it uses, which is most of its running time.
    if command == "fit":
        from fitline_app.hosts.cli import answer_key

        answer_key.add_arguments(parser)
        sys.exit(answer_key.run(parser.parse_args(words)))
    from fitline_app.hosts.cli import launch

    launch.add_arguments(parser)
    sys.exit(launch.run(parser.parse_args(words), open_browser=not command))
