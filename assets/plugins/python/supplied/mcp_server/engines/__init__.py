"""Only here for the older import path of `responses`."""
