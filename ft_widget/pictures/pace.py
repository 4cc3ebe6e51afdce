"""How long a replay rests on a position, in milliseconds. The page gets these from here."""

MOVE_TIME = 550  # half of it inside an action
GLANCE_TIME = 1500  # for marks, and to find a comment
LETTER_TIME = 55  # about 190 words a minute
LONGEST_READ = 60_000
FASTEST_READ = 1.5  # the speed past which only the moves get faster
