"""The boards that can be emulated, by the names that `--board` takes."""

PICOS = ("pico", "pico-w")
XIAO = "xiao-rp2040"  # also the name of its wiring
