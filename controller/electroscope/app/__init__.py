"""The running app: its windows, elements, actions and files."""
