"""What follows from a method alone: its flow, its metrics and the spans that can leave it."""
