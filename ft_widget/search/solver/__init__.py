"""The search that sees the stock, to find a win or prove a loss."""
