"""The forecast beside Prophet and the eight-week mean: error and CPU time over rolling origins.

    pip install prophet
    python -m benchmarks.forecasting [--csv COVERS.csv --country JP] [--origins 6]

The CSV is plain: `date` (ISO), `covers` and optionally `site`.
"""

import argparse
import csv
import logging
import resource
from collections import defaultdict
from collections.abc import Callable, Mapping
from datetime import date, timedelta
from pathlib import Path

from benchmarks.trade import made_up_trade
from restaurant.forecasting import forecast
from restaurant.forecasting.blend import plain_mean

History = Mapping[date, float]
Method = Callable[[History, list[date], str], list[float]]
ORIGIN_STEP = 15
PROPHET_DAYS = 90


def trivet(history: History, days: list[date], country: str) -> list[float]:
    return [day.covers for day in forecast(history, days, country).days]


def eight_week_mean(history: History, days: list[date], _country: str) -> list[float]:
    return [plain_mean(history, day) or sum(history.values()) / len(history) for day in days]


def prophet(history: History, days: list[date], country: str) -> list[float]:
    import pandas
    from prophet import Prophet

    recent = {day: covers for day, covers in history.items() if (days[0] - day).days <= PROPHET_DAYS}
    model = Prophet(weekly_seasonality=True, yearly_seasonality=False, daily_seasonality=False, interval_width=0.8)
    if country:
        model.add_country_holidays(country.partition("-")[0])
    model.fit(pandas.DataFrame({"ds": list(recent), "y": list(recent.values())}))
    return [float(covers) for covers in model.predict(pandas.DataFrame({"ds": days}))["yhat"]]


def cpu_seconds() -> float:
    """Children count: Prophet fits in a Stan process."""
    return sum(sum(resource.getrusage(who)[:2]) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))


def read_sites(path: Path) -> list[History]:
    sites: dict[str, dict[date, float]] = defaultdict(dict)
    with path.open(encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(file):
            sites[row.get("site", "")][date.fromisoformat(row["date"])] = float(row["covers"])
    return list(sites.values())


def measure(method: Method, sites: list[History], origins: int, country: str) -> tuple[float, float]:
    """WAPE over days 1 to 7, and CPU milliseconds per forecast."""
    cases = []
    for site in sites:
        for cut in (max(site) - timedelta(7 + ORIGIN_STEP * back) for back in range(origins)):
            known = {day: covers for day, covers in site.items() if day <= cut}
            actual = {day: site[day] for ahead in range(1, 8) if (day := cut + timedelta(ahead)) in site}
            if actual and len(known) >= 28:
                cases.append((known, actual))
    method(cases[0][0], list(cases[0][1]), country)  # imports are not timed
    started, error = cpu_seconds(), 0.0
    for known, actual in cases:
        guesses = method(known, list(actual), country)
        error += sum(abs(guess - covers) for guess, covers in zip(guesses, actual.values(), strict=True))
    total = sum(sum(actual.values()) for _, actual in cases)
    return error / total, (cpu_seconds() - started) / len(cases) * 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--csv", type=Path)
    parser.add_argument("--country", default="")
    parser.add_argument("--origins", type=int, default=6, help=f"per site, {ORIGIN_STEP} days apart")
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    made_up: list[History] = [made_up_trade(seed, date(2025, 1, 1), 500, season=seed / 10) for seed in range(8)]
    sites = read_sites(options.csv) if options.csv else made_up
    for method in (trivet, eight_week_mean, prophet):
        try:
            error, milliseconds = measure(method, sites, options.origins, options.country)
        except ImportError:
            print(f"{method.__name__:16} not run: `pip install prophet` first")
        else:
            print(f"{method.__name__:16} WAPE {error:6.1%}  {milliseconds:6.1f} CPU ms a forecast", flush=True)


if __name__ == "__main__":
    main()
