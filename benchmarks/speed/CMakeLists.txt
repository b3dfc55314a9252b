# The runtime, the lowering and the reference, each timed beside a baseline.
