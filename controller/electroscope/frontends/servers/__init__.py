"""The front ends that serve the tools to other processes."""
