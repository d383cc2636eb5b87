"""The timings in a chapter's measured/GPU.json."""

from dataclasses import dataclass
from pathlib import Path

from book.sources.files import BookError, read_json
from book.sources.provenance import Sources


@dataclass(frozen=True)
class Row:
    name: str
    size: str
    ms: float
    baseline: str
    baseline_ms: float
    bytes: float
    flops: float

    @property
    def share(self) -> float | None:
        """Its speed as a share of the baseline's."""
        return self.baseline_ms / self.ms if self.baseline and self.baseline_ms else None


@dataclass(frozen=True)
class Measurement:
    gpu: str
    toolkit: str
    sources: Sources
    rows: list[Row]


@dataclass(frozen=True)
class Rate:
    """How the rows' speeds are best put: in arithmetic if all count it, or else in bytes."""

    unit: str
    counts_flops: bool

    @staticmethod
    def shared_by(rows: list[Row]) -> "Rate | None":
        if all(row.flops for row in rows):
            return Rate("TFLOP/s", True)
        return Rate("GB/s", False) if all(row.bytes for row in rows) else None

    def of(self, row: Row, ms: float) -> float:
        return row.flops / ms / 1e9 if self.counts_flops else row.bytes / ms / 1e6


def format_number(value: float) -> str:
    """Three significant figures, or all those before the point, and never an exponent."""
    exponent = int(f"{value:.2e}".partition("e")[2])
    return f"{value:,.{max(0, 2 - exponent)}f}"


def measurement_files(chapter: Path) -> list[Path]:
    return sorted(p for p in chapter.glob("measured/*.json") if not p.name.startswith("labels."))


def labels_file(chapter: Path, language: str) -> Path:
    return chapter / f"measured/labels.{language}.json"


def read_labels(chapter: Path, language: str) -> dict[str, str]:
    """The translations of the rows' names, sizes and baselines."""
    path = labels_file(chapter, language)
    return read_json(path) if path.is_file() else {}


def read_measurement(path: Path) -> Measurement:
    content = read_json(path)
    try:
        rows = [
            Row(
                name=str(row["name"]),
                size=str(row.get("size") or ""),
                ms=float(row["ms"]),
                baseline=str(row.get("baseline") or ""),
                baseline_ms=float(row.get("baseline_ms") or 0),
                bytes=float(row.get("bytes") or 0),
                flops=float(row.get("flops") or 0),
            )
            for row in content["rows"]
        ]
        if not rows or not all(row.ms > 0 for row in rows):
            raise ValueError("every row needs a time above zero")
        sources = Sources.of(path, dict(content["sources"]))
        return Measurement(str(content["gpu"]), str(content["toolkit"]), sources, rows)
    except (KeyError, TypeError, ValueError) as error:
        raise BookError(
            f"{path}:1 is not a measurement ({type(error).__name__}: {error}); write it again with ./hello bench"
        ) from error
