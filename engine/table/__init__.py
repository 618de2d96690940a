"""The rules that both games share: the order, turns, conditions and the GM's overrides."""
