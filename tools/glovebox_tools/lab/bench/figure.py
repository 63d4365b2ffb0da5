"""A measurement, and the budgets that measurements are held to."""

from dataclasses import dataclass

# For MicroPython, then CircuitPython. The budget of a frame rate or of free room is a minimum.
WITHIN_MS, NEW_SCREEN_MS, STEP_MS, FRAME_RATE = (40, 60), (80, 100), (80, 100), (30, 20)
BOOT_MS, OPEN_MS, RESUME_MS, THINK_MS = (800, 4000), (500, 2000), (1000, 2000), (2000, 2000)
STACK_BYTES, CURRENT_MA = (6500, None), (500, 500)
FREE_HEAP_KB, FREE_FLASH_KB = (20, 14), (100, 16)

Budgets = tuple[int | None, int | None]


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    budgets: Budgets = (None, None)
    note: str = ""

    def budget(self, runtime: str) -> int | None:
        return self.budgets[runtime == "circuitpython"]

    def missed(self, runtime: str) -> bool:
        budget = self.budget(runtime)
        return budget is not None and (
            self.value < budget if self.unit in ("frames/s", "KB free") else self.value > budget
        )
