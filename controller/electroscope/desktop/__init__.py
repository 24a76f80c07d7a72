"""The screen, its windows, the real pointer and keyboard, and the apps on this machine."""
