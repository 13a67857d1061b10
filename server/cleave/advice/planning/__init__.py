"""The search behind `plans.plan`."""
