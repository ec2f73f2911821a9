"""Generated images, and how well FactDesk reads and recognises them."""
