"""Small pieces that every app uses. They know nothing of any app."""
