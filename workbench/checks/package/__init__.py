"""The last checks, which read the sealed files themselves."""
