"""The workers: a Celery worker for the long jobs, and the consumer that queues them."""
