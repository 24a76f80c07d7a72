"""The one road from every front end to a tool, and how a tool is declared."""
