"""The Flask app: pages, forms and the API."""
