"""Findings, suggestions and plans: text and settings in, frozen values out."""
