"""`python -m electroscope`."""

import sys

from electroscope.cli import main

sys.exit(main())
