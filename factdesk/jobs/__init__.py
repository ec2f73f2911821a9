"""The job queue: its queues, its workers, and what happens when one dies."""
