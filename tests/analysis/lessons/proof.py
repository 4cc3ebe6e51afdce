"""A second opinion on goals, which takes none of the judge's shortcuts."""


def can_reach(goal, position, spent=0):
    """Try every legal move, breadth first."""
    seen, layer = {position}, {position}
    while layer := {position for position in layer if not goal.overstep(position, spent)}:
        if any(not goal.missing(position) for position in layer):
            return True
        layer = {p.after(move) for p in layer for move in p.legal_moves()} - seen
        seen |= layer
        spent += 1
    return False


def follow_hints(lesson, game):
    """Do as the hints say until there are none."""
    for _ in range(200):
        if (hint := lesson.hint(game)) is None:
            return game
        game.step = hint.step
        game.play(hint.move)
    raise AssertionError("The hints go round in circles")
