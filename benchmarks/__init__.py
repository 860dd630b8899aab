"""Speed, memory and fault runs. None of them is a test."""
