"""The table, which every rule set shares: the order, turns, conditions and the GM's hand."""
