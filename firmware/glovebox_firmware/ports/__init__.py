"""The ports for real boards. A file named after a runtime goes only to that runtime."""
