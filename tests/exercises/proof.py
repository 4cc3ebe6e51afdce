"""A second opinion on goals, which remembers nothing and skips no move."""


def can_reach(goal, position, spent=0):
    """Try every legal move, breadth first."""
    order = tuple if any(part.column for part in goal.parts) else sorted
    seen, layer = set(), [position]
    while layer := [position for position in layer if not goal.broken_limit(position, spent)]:
        if any(goal.is_met(position) for position in layer):
            return True
        afters = (p.after(move) for p in layer for move in p.legal_moves())
        shapes = {(p.stock, p.waste, *order(p.tableau)): p for p in afters}
        layer = [p for shape, p in shapes.items() if shape not in seen]
        seen.update(shapes)
        spent += 1
    return False


def judge(lesson, game, patient=False):
    return lesson.judge(lesson.try_in(game), patient=patient)


def follow_hints(lesson, game):
    """Do as the hints say until there are none."""
    for _ in range(200):
        if (hint := lesson.hint(lesson.try_in(game))) is None:
            return game
        game.step = hint.step
        game.play(hint.move)
    raise AssertionError("The hints go round in circles")
