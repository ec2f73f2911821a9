class LaunchError(Exception):
    """Something stops FactDesk from starting. The message is one line, and says what to do."""
