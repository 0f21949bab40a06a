"""Subscribing a device to notifications. The workers send them."""
