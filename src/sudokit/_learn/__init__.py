"""For learners: the recursion made visible, and an audit of their own solver."""
