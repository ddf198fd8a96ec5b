"""Reading a question in Chinese or English as an intent, with no LLM."""
