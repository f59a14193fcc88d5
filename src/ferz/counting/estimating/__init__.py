"""Estimates of a count, and of its cost.

estimate                     samples the units of a board that ferz could count
count_estimate, monte_carlo  sequential Monte Carlo, for any other board or puzzle
intervals                    the 95% intervals of both
"""
