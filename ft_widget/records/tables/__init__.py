"""A position as text: ours, and the forms that people type, print and bring."""
