"""Tuning the White Whale expert's judgement by self-play: python -m benchmarks.tuning"""
