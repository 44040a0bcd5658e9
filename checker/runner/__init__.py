"""Runs the engines' tasks on workers, and survives what goes wrong there."""
