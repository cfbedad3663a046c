"""Absolute error: make the sum of |y - prediction| as small as possible.

No formula gives the answer, so it is searched for. `line.py` and `plane.py` hold the two exact
searches. The other modules make them fast by guessing in floats, but a guess is never returned
until exact arithmetic has agreed that nothing beats it.
"""
