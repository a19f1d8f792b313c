"""How ONNX Runtime shares the processor between hearing and the voice."""

import os

import onnxruntime


def session_options() -> onnxruntime.SessionOptions:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = min(2, os.cpu_count() or 1)
    # Workers that spin between calls would take the cores from the other just as it needs them.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    return options
