"""The figures that /metrics serves. Their names are promised to owners' dashboards."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.moves = Counter("blackjack_moves", "Deals and moves saved", registry=registry)
        self.timeouts = Counter("blackjack_timeouts", "Deadlines acted on", registry=registry)
        self.refusals = Counter("blackjack_refusals", "Requests refused", registry=registry)
        self.open_rounds = Gauge(
            "blackjack_open_rounds", "Open rounds, all shards", registry=registry
        )
        self.reply_seconds = Histogram(
            "blackjack_reply_seconds",
            "From receiving an interaction until Discord has its answer",
            buckets=(0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3, 10),
            registry=registry,
        )
        errors = Counter("blackjack_errors", "Failures", ["kind"], registry=registry)
        self.database_errors = errors.labels("database")
        self.reply_errors = errors.labels("reply")
        self.internal_errors = errors.labels("internal")
