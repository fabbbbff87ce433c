"""The modules of verify.py, which lists them."""
