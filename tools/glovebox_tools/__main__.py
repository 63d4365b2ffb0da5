import sys

from glovebox_tools.cli import main

sys.exit(main())
