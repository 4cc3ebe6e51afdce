"""Who answers a try: one judge for a goal that can be seen, and one for the best plan."""
