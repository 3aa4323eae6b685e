"""Run someone's own solver on probing boards, and infer from its behaviour what it gets wrong.

    auditor    the steps of an audit
    approach   which function to call, and with what kind of board
    rounds     which `boards` it gets, through an `examiner` that judges each as a `trials.Trial`
    *_faults   from wrong trials to `causes`, which go into the `report`
    subject    the solver as the probes see it: a board goes in, an `Outcome` comes out
    worker     the child process, which runs `child` and speaks in `messages`

Nothing is imported here, so that the child starts quickly.
"""
