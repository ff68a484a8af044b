"""What needs the solver: deals and reviews, and the processes that search."""
