"""`python -m assistant` is the same as `sous`."""

import sys

from assistant.cli import main

sys.exit(main())
