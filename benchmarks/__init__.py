"""Measurements that take any folder of Java sources."""
