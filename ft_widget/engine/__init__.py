"""The rules of Forty Thieves, and games played by them. Needs no notebook."""
