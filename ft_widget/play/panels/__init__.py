"""What the panels beside the table need of Python."""
