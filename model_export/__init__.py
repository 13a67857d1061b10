"""Mines training data, trains Cleave's models and exports them to ONNX. Not part of the wheel."""
