"""The rules of the cua_* tools that need no I/O."""
