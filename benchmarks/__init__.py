"""Speed and size against their targets. Run `python -m benchmarks [NAME]...`."""
