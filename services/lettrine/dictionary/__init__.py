"""The dictionary: which lexicons there are, which words are in one, and what they mean."""
