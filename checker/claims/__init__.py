"""What a claim and a result are, and where claims are found."""
