"""The running system: settings, sockets, the worker and the commands."""
