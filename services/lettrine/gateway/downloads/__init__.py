"""The records of games that are over: logs, GCG files, score sheets and audits."""
