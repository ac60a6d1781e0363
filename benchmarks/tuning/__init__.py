"""Tuning the White Whale expert's network by self-play: python -m benchmarks.tuning"""
