"""Tallybook: a project tracker with invoices, whose faults can be switched on one at a time."""
