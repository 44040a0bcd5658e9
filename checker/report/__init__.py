"""Results in; JSON, JUnit, HTML and text out."""
