"""Roomly, a room-hire API with switchable faults, for measuring the explorer.

Its conventions differ from the sample shop's on purpose. openapi.json describes the service
with no fault switched on.
"""
