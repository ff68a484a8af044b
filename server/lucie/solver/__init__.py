"""An exact solver, and what is built on it: fair deals, grades, hints and reviews. Pure.

>>> judge("12").fair, best_play("12").home
(True, 52)
"""

from .bots import play_bot
from .deals import Line, best_play, is_fair, par
from .grading import GRADES, Grade, Judgement, judge, sift
from .hints import Hint, hint
from .mistakes import Mistake
from .reviews import Analysis, Review, analyse, review, was_luckier
from .search import Budget, Solution, TooHardError, best_outcomes, solve

__all__ = [
    "GRADES",
    "Analysis",
    "Budget",
    "Grade",
    "Hint",
    "Judgement",
    "Line",
    "Mistake",
    "Review",
    "Solution",
    "TooHardError",
    "analyse",
    "best_outcomes",
    "best_play",
    "hint",
    "is_fair",
    "judge",
    "par",
    "play_bot",
    "review",
    "sift",
    "solve",
    "was_luckier",
]
