"""The trained models: one folder each, with its features, weights, thresholds and card."""
