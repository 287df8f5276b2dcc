"""For developers: the benchmarks and the chaos run. The bot imports none of it."""
