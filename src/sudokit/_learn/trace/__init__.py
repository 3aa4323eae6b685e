"""The recursion that tutorials teach, step by step."""
