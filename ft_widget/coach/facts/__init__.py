"""What is true of a plan, or measured about it. There are no words here."""
