"""Other programs' accessibility trees."""
