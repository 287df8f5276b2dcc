"""One line of a benchmark's output."""

import statistics


def report(name, values, baseline, unit, target):
    ratios = [value / base for value, base in zip(values, baseline, strict=True)]
    low, _, high = statistics.quantiles(ratios) if len(ratios) > 2 else ratios[:1] * 3
    print(
        f"{name:<50} {statistics.median(ratios):5.2f}x ({low:.2f} to {high:.2f})"
        f"  {statistics.median(values):9,.2f} / {statistics.median(baseline):,.2f} {unit}"
        f"  [{target}]",
        flush=True,
    )
