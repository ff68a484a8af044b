"""Where deals come from: the stock of seeds, and the solver's processes."""

from .dealer import Dealer, new_code, new_seed
from .model import Deal, clean_code
from .searcher import Searcher
from .store import Stock

__all__ = ["Deal", "Dealer", "Searcher", "Stock", "clean_code", "new_code", "new_seed"]
