"""Records with a goal, which can judge a player's tries, and the series in which they are set."""

from .built_in import example, guide_lessons, our_names
from .course import Course, CourseSource, is_guide_try, lessons
from .course_series import CourseSeries
from .drills import Drills, SecondTry, exercise_from
from .lesson import Lesson
from .practice.rounds import Round
from .series import Series, lesson_series, puzzle_series
from .work import Work, work_on
