"""The one model that every language is read into."""
