"""Learns from model-labelled reviews which cuts a reviewer accepts."""
