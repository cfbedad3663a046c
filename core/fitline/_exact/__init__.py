"""Arithmetic without rounding.

Every float is a whole number divided by a power of two. Multiply a column by a large enough
power of two, its *scale*, and only whole numbers remain, which Python adds and multiplies exactly.
"""
