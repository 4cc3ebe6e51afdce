"""What `compare` gives, and how it shows itself."""
