"""Signs of getting better: the practice ladders, the puzzle level, and the layouts played perfectly.

All of it is in two fields of the player's own hash, so it lasts exactly as long as they do:

    progress  their `Progress`, as JSON
    accuracy  JSON: for each recent race, their perfect layouts and all their layouts
"""

from .accuracy import Accuracies
from .store import ProgressStore

__all__ = ["Accuracies", "ProgressStore"]
