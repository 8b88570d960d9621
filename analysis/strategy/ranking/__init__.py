"""Which policy wins?"""
