"""Hints, reviews, grades, the chart and training, and the processes that work out their odds."""
