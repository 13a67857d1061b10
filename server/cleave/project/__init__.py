"""What lies around the code: settings, baselines, files, git and builds."""
