"""Images: reading them, knowing them again, and finding them."""
