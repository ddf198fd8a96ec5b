"""The review loop: judge a round, diagnose it, and try again within a closed list of actions."""
