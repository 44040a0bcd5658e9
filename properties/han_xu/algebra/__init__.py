"""The fixed point equation and what follows from it by algebra: Sections 1–3, 7, 8, 11 and A."""
