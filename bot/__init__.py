"""Trusty, the Discord bot. Its interface is its commands; nothing in this package is a public API."""
