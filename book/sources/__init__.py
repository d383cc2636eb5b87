"""Reads what the book is made from: pages, regions, exercises, results and measurements.

Nothing here knows about Sphinx.
"""
