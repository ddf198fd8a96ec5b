"""What a long-running process needs to answer many users: warm models, queues, conversations and tasks."""
