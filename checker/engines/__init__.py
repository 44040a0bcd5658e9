"""The ways of deciding a claim. Nothing here knows about regression."""
