"""The dictionary: which lexicons there are, and which words are not in one."""
