"""Which way of playing wins?"""
