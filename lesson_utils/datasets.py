"""The course's data sets. `data/README.md` gives their sources and units."""

from importlib.resources import files

import pandas as pd


def load_insurance() -> pd.DataFrame:
    """63 groups of Swedish car insurance policies: claims, and payment in thousand kronor."""
    return pd.read_csv(data_path("insurance.csv"))


def load_houses(part: str = "train") -> pd.DataFrame:
    """House sales in Ames, Iowa: "train" is 2006 to 2008, and "test" is 2009 and 2010."""
    if part not in ("train", "test"):
        raise ValueError(f'The houses come in two parts, "train" and "test", not {part!r}.')
    return pd.read_csv(data_path(f"houses_{part}.csv"))


def data_path(name: str) -> str:
    """Where one of the course's CSV files is on this computer."""
    return str(files("lesson_utils.data") / name)
