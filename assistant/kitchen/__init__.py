"""The state of the cooking and the answers about it. No I/O, threads or clocks."""
