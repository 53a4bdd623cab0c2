"""Run the command as ``python -m mlcourse``."""

from mlcourse.cli import main

raise SystemExit(main())
