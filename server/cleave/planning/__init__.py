"""Which changes answer a finding; start at `review.review` and `plans.plan`."""
