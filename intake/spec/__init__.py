"""What a request asks for, read from its words alone."""
