"""Solving and hints. The searches themselves are in the Rust crate ``core/``."""
