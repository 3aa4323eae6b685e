"""One module a family. A technique is a function from a position to its best deduction, or None."""
