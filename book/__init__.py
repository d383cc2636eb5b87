"""The tools that turn chapters/ into the book. See docs/site.md."""

import sys
from pathlib import Path

# For tools/manifest.py, which the book shares with the launcher.
sys.path.append(str(Path(__file__).resolve().parents[1] / "tools"))
