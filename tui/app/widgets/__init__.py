"""The parts of the screens. Each holds reactive values, repaints itself, and posts messages."""
