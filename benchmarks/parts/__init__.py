"""One module for each part of the benchmark, with a `run(options)` that returns its table."""
