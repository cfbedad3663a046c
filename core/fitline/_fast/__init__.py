"""Speed, from floats.

A float's answer is used only where a bound on its rounding allows. For absolute error, floats
guess, and no guess is returned until exact arithmetic has agreed that nothing beats it.
"""
