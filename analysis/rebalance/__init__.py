"""Which small change meets my targets?"""
