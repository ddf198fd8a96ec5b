"""What is asked of the data itself: by the gate, by readiness, and by each query for what it reads."""
