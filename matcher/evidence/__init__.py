"""Evidence: how each word of a request matches each label, table and field, as numbers that name no
catalog.
"""
