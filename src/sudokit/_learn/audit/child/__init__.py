"""The part of an audit that runs in the child process, beside the solver."""
