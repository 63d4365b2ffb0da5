"""Each port on the host, over fake pins and wires. CircuitPython's runs Adafruit's real drivers."""

import errno
import importlib
import sys
import traceback
from types import SimpleNamespace as Module

from glovebox_firmware import pins
from glovebox_firmware.port import TICKS_MASK
from glovebox_tools.emulator.oled import BitListener, Oled
from ports.desktop import ssd1306


class Bench:
    def __init__(self, monkeypatch, folder, oled=None, held=(), ms=0, cells_mv=None):
        """With `cells_mv` it is the travel board."""
        self.oled = oled or Oled()
        self.us = ms * 1000
        self.down = {pins.BUTTONS[button] for button in held}
        self.travel = cells_mv is not None
        self.millivolts = {pins.CELLS_SENSE: cells_mv, pins.USB_SENSE: 0}
        self.driven = {}  # each output's level, by pin
        self.raised = set()  # the outputs that have ever been high
        self._bits = BitListener(self.oled, self.oled.write)
        self.messages = []
        self.unplug_after = None  # this many more I2C messages
        self.frames = []  # (microseconds at the start, bytes, timing)
        self._due = []
        for name, module in self.modules().items():
            monkeypatch.setitem(sys.modules, name, module)
        monkeypatch.setattr("gc.collect", lambda: None)  # far slower here than on a chip
        self.patch(monkeypatch)
        self.module = importlib.import_module(f"glovebox_firmware.ports.{self.runtime}_port")
        self.folder = folder  # stands for the root of the board's files
        for name in ("_SAVES", "ERROR_FILE", "_RECEIPT"):
            if hasattr(self.module, name):
                monkeypatch.setattr(self.module, name, f"{folder}{getattr(self.module, name)}")

    def _pwm(self, pin, **_):
        """The speaker's, as either runtime has it. The emulator checks what it plays."""
        return Module(freq=lambda hertz: None, duty_u16=lambda duty: None)

    def start(self):
        self.port = getattr(self.module, self.port_class)()
        return self.port

    def later(self, ms, action):
        self._due.append((self.us + ms * 1000, action))

    def pass_ms(self, ms):
        for _ in range(ms):
            self.us += 1000
            due = [action for at, action in self._due if at <= self.us]
            self._due = [item for item in self._due if item[0] > self.us]
            for action in due:
                action()
            self.tick()

    def tick(self):
        pass

    def move(self, button, down):
        (self.down.add if down else self.down.discard)(pins.BUTTONS[button])

    def wiggle(self, button, *spells):
        """Close the contact for the first spell of milliseconds, open it for the second, and so on."""
        for index, ms in enumerate(spells):
            self.move(button, index % 2 == 0)
            self.pass_ms(ms)

    def presses(self):
        return list(iter(self.port.next_press, -1))

    def drive(self, number, level):
        """Set a pin's level, or let go of it with None."""
        self.driven[number] = level
        self.raised |= {number} if level else set()
        if number == pins.OLED_RESET:
            self.oled.hold_in_reset(level == 0)
        self._bits.move(*(self.driven.get(line) != 0 for line in (pins.OLED_SCL, pins.OLED_SDA)))

    def level(self, number):
        """What a pin with its pull-up on reads."""
        assert 0 <= number < 30
        strapped = self.travel and number == pins.TRAVEL_STRAP
        acknowledged = self._bits.acknowledging and number == pins.OLED_SDA
        return not (number in self.down or strapped or acknowledged)

    def analog(self, number):
        return round(self.millivolts[number] / 2 / 3300 * 65535)

    def i2c_write(self, address, data):
        if self.unplug_after is not None:
            self.unplug_after -= 1
            if self.unplug_after < 0:
                self.oled.unplug()
                self.unplug_after = None
        if not self.oled.answers(address):
            raise OSError(errno.EIO)
        self.messages.append(bytes(data))
        self.oled.write(bytes(data))


class MicroPythonBench(Bench):
    runtime, port_class = "micropython", "MicroPythonPort"
    heap = 200_000
    stack_is_full = False  # a handler that is called fails, and the runtime switches it off

    def patch(self, monkeypatch):
        monkeypatch.setattr("time.sleep", lambda seconds: self.pass_ms(round(seconds * 1000)))
        monkeypatch.setattr(
            "sys.print_exception",
            lambda error, file=None: traceback.print_exception(error, file=file or sys.stdout),
            raising=False,
        )
        for name, function in {"mem_alloc": int, "mem_free": lambda: self.heap, "threshold": int}.items():
            monkeypatch.setattr("gc." + name, function, raising=False)
        monkeypatch.setattr("time.ticks_ms", lambda: self.us // 1000 % 2**30, raising=False)
        monkeypatch.setattr("time.ticks_us", lambda: self.us % 2**30, raising=False)
        monkeypatch.setattr("time.ticks_diff", lambda a, b: (a - b + 2**29) % 2**30 - 2**29, raising=False)
        monkeypatch.setattr("time.sleep_us", lambda us: setattr(self, "us", self.us + us), raising=False)

    def move(self, button, down):
        changed = down != (pins.BUTTONS[button] in self.down)
        super().move(button, down)
        if changed:
            self.interrupt(button)

    def interrupt(self, button):
        pin, handler = self._handlers[pins.BUTTONS[button]]
        if self.stack_is_full:
            self._handlers[pins.BUTTONS[button]] = pin, None
        elif handler:
            handler(pin)

    def modules(self):
        bench, self._handlers = self, {}

        class Pin:
            IN, OUT, OPEN_DRAIN, PULL_UP, IRQ_FALLING, IRQ_RISING = 0, 1, 2, 1, 4, 8

            def __init__(self, number, mode=None, pull=None, value=None):
                assert 0 <= number < 30
                self.number, self.pull = number, pull
                if value is not None:
                    self(value)

            def __call__(self, level):
                bench.drive(self.number, level)

            def value(self):
                return int(self.pull == self.PULL_UP and bench.level(self.number))

            def irq(self, handler, trigger, hard):
                assert hard and trigger == self.IRQ_FALLING | self.IRQ_RISING
                bench._handlers[self.number] = self, handler
                return Module(trigger=lambda: trigger if bench._handlers[self.number][1] else 0)

        def i2c(bus, *, sda, scl, freq):
            assert (bus, sda.number, scl.number, freq) == (
                pins.OLED_I2C,
                pins.OLED_SDA,
                pins.OLED_SCL,
                400_000,
            )
            return Module(writeto=self.i2c_write)

        class NeoPixel:
            def __init__(self, pin, count):
                assert pin.number == pins.LED_DATA

            def write(self):
                bench.frames.append((bench.us, bytes(self.buf), self.timing))
                bench.us += 10 * len(self.buf)

        return {
            "machine": Module(
                Pin=Pin,
                PWM=self._pwm,
                I2C=i2c,
                ADC=lambda pin: Module(read_u16=lambda: self.analog(pin.number)),
                idle=lambda: self.pass_ms(1),
                disable_irq=lambda: 0,
                enable_irq=lambda _: None,
            ),
            "neopixel": Module(NeoPixel=NeoPixel),
            "ssd1306": ssd1306,
        }


class CircuitPythonBench(Bench):
    runtime, port_class = "circuitpython", "CircuitPythonPort"
    reports_held_keys = False  # as 10.2 does not, and 9.0 does

    def patch(self, monkeypatch):
        monkeypatch.setattr("time.sleep", lambda seconds: self.pass_ms(round(seconds * 1000)))
        monkeypatch.setattr(
            "sys.implementation", Module(**vars(sys.implementation) | {"version": (10, 2, 1)})
        )

    def tick(self):
        if self.us // 1000 % round(self.keys.interval * 1000) == 0:
            self.keys.scan()

    def modules(self):
        bench, claimed = self, set()

        class Claim:
            def __init__(self, *numbers):
                if claimed & set(numbers):
                    raise ValueError("pin in use")
                self.numbers = numbers
                claimed.update(numbers)

            def deinit(self):
                claimed.difference_update(self.numbers)

            def __enter__(self):
                return self

            def __exit__(self, *_):
                self.deinit()

        class DigitalInOut(Claim):
            def switch_to_input(self, pull):
                self.pull = pull
                bench.drive(self.numbers[0], None)

            def switch_to_output(self, value):
                self.value = value

            @property
            def value(self):
                return self.pull == "up" and bench.level(self.numbers[0])

            @value.setter
            def value(self, level):
                bench.drive(self.numbers[0], level)

        class AnalogIn(Claim):
            @property
            def value(self):
                return bench.analog(self.numbers[0])

        class I2C(Claim):
            def __init__(self, scl, sda, *, frequency):
                assert (scl, sda, frequency) == (pins.OLED_SCL, pins.OLED_SDA, 400_000)
                if not (bench.travel or (bench.oled.plugged and bench.oled.pull_ups)):
                    raise RuntimeError("No pull up found on SDA or SCL")
                super().__init__(scl, sda)
                self.locked = False

            def try_lock(self):
                assert not self.locked
                self.locked = True
                return True

            def unlock(self):
                self.locked = False

            def writeto(self, address, data, start=0, end=None):
                assert self.locked
                bench.i2c_write(address, data[start:end])

            def readfrom_into(self, address, _):
                bench.i2c_write(address, b"")

        class Keys(Claim):
            def __init__(self, numbers, *, value_when_pressed, interval, max_events):
                assert value_when_pressed is False
                super().__init__(*numbers)
                self.interval, self.room, self.queue = interval, max_events, []
                self.events, self.overflowed, bench.keys = self, False, self
                self.seen = set() if bench.reports_held_keys else set(bench.down)
                self.scan()

            def scan(self):
                for number in sorted(self.seen ^ bench.down):
                    if len(self.queue) == self.room:
                        self.overflowed = True
                    else:
                        self.queue.append((self.numbers.index(number), number in bench.down, ticks()))
                self.seen = set(bench.down)

            def get_into(self, event):
                if not self.queue:
                    return False
                event.key_number, event.pressed, event.timestamp = self.queue.pop(0)
                return True

        def ticks():
            return self.us // 1000 & TICKS_MASK

        def neopixel_write(pin, data):
            assert pin.numbers == (pins.LED_DATA,) and pin.direction == "out"
            self.frames.append((self.us, bytes(data), None))

        return {
            "analogio": Module(AnalogIn=AnalogIn),
            "board": Module(),
            "busio": Module(I2C=I2C, SPI=object),
            "circuitpython_typing": Module(ReadableBuffer=bytes, WriteableBuffer=bytearray),
            "digitalio": Module(
                DigitalInOut=DigitalInOut, Pull=Module(UP="up"), Direction=Module(OUTPUT="out")
            ),
            "pwmio": Module(PWMOut=self._pwm),
            "keypad": Module(Keys=Keys, Event=Module),
            "microcontroller": Module(
                Pin=int,
                pin=Module(**{f"GPIO{number}": number for number in range(30)}),
                nvm=bytearray(b"\xff" * 4096),
            ),
            "micropython": Module(const=int),
            "neopixel_write": Module(neopixel_write=neopixel_write),
            "gc": Module(collect=lambda: None, mem_alloc=lambda: 60_000, mem_free=lambda: 90_000),
            "supervisor": Module(
                ticks_ms=ticks,
                set_next_code_file=lambda path: setattr(self, "next_code_file", path),
                RunReason=Module(SUPERVISOR_RELOAD="reload"),
                runtime=Module(autoreload=True, usb_connected=True, run_reason="startup"),
            ),
        }


class CircuitPython9Bench(CircuitPythonBench):
    reports_held_keys = True
