"""Rules, records and opponents. No hardware, clock or I/O: the same files run on all three Pythons."""
