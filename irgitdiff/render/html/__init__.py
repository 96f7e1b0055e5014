"""The review page. `sheet` draws one comparison, and `page` puts sheets together in one file."""
