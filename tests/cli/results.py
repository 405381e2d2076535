"""Compares result files bit for bit."""
from pathlib import Path
from typing import Any

import h5py
import numpy

# These say how a job ran, not what it found.
CIRCUMSTANCES = ("/job/", "/time/", "/@ranks", "/@threads", "/@fingerprint")


def bits(value: Any) -> Any:
    array = numpy.asarray(value)
    return array.tolist() if array.dtype == object else (array.shape, array.tobytes())


def contents(item: h5py.HLObject, path: str = "/") -> dict[str, Any]:
    """Every dataset and attribute, by its path."""
    found = {f"{path}@{name}": bits(value) for name, value in item.attrs.items()}
    if isinstance(item, h5py.Dataset):
        return {**found, path: bits(item[()])}
    for name, child in item.items():
        found.update(contents(child, f"{path}{name}/"))
    return found


def differences(first: Path, second: Path) -> list[str]:
    """The paths at which two results differ."""
    with h5py.File(first) as one, h5py.File(second) as other:
        left, right = contents(one), contents(other)
    return sorted(path for path in left | right
                  if left.get(path) != right.get(path) and not path.startswith(CIRCUMSTANCES))
