"""The firmware's power budget, set out for a builder."""

from glovebox_firmware.ports import power

MATRICES = {"9 strips": 81, "16x16 panel": power.PANEL_LEDS}


def shares(leds: int) -> dict[str, int]:
    """The most milliamps that each load may take."""
    return {
        "Pico": power.PICO_MA,
        "OLED": power.OLED_MA,
        "LEDs when dark": leds * power.DARK_LED_MA,
        "Light, held by the limiter": round(power.light_limit(leds) * power.CHANNEL_MA / 255),
    }
