"""Where deals come from: the stock of seeds, and the solver's processes."""
