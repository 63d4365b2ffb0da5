"""Three AA cells of each kind, as they run down. The hours and the simulation both use these."""

from dataclasses import dataclass

import numpy as np

USUAL_AMPS = 0.2


@dataclass(frozen=True)
class Cells:
    nimh: int  # the firmware's setting for them
    mah: float
    loaded: tuple[float, ...]  # volts at the usual current, with 0, 10 and so on to 100% of the charge left
    ohms: tuple[float, float]  # empty and full

    def source(self, charge: float) -> tuple[float, float]:
        """Volts at rest and ohms, with this share of the charge left."""
        ohms = float(np.interp(charge, (0, 1), self.ohms))
        return float(np.interp(10 * charge, range(11), self.loaded)) + USUAL_AMPS * ohms, ohms


# The voltages are Rockbox's measurements of three AAA cells, which are drained at much the same rate.
ALKALINE = Cells(0, 1800, (2.8, 3.25, 3.41, 3.53, 3.64, 3.74, 3.85, 3.95, 4.09, 4.27, 4.75), (1.2, 0.45))
NIMH = Cells(1, 2400, (3.1, 3.55, 3.63, 3.69, 3.72, 3.74, 3.76, 3.78, 3.8, 3.86, 4.05), (0.3, 0.1))
KINDS = {"Alkaline": ALKALINE, "NiMH": NIMH}
