"""Stands in for a Pico under desktop MicroPython: mounts a built file system, and runs its main.py.

Arguments: the file system's image, then each press as milliseconds:button. It prints what the displays get.
"""

import os
import sys

import vfs

image = open(sys.argv[1], "r+b")  # noqa: SIM115
presses = [[int(number) for number in press.split(":")] for press in sys.argv[2:]]
BUTTON_PINS = range(6, 18)
HOLD_MS = 40


class Flash:
    def readblocks(self, block, into, offset=0):
        image.seek(block * 4096 + offset)
        image.readinto(into)

    def writeblocks(self, block, data, offset=0):
        image.seek(block * 4096 + offset)
        image.write(data)

    def ioctl(self, op, block):
        if op == 6:
            self.writeblocks(block, b"\xff" * 4096)
        return image.seek(0, 2) // 4096 if op == 4 else 4096 if op == 5 else 0


class time:
    ms = 0
    ticks_ms = staticmethod(lambda: time.ms)
    ticks_us = staticmethod(lambda: time.ms * 1000)
    ticks_diff = staticmethod(lambda new, old: new - old)
    sleep_us = staticmethod(lambda _: None)


class Pin:
    IN, OUT, OPEN_DRAIN, PULL_UP, IRQ_FALLING, IRQ_RISING = 0, 1, 2, 1, 4, 8
    down, armed = None, {}

    def __init__(self, number, mode=IN, pull=None, value=None):
        self.number = number

    def value(self):
        return self.number != Pin.down

    def irq(self, handler, trigger, hard):
        Pin.armed[self.number] = self, handler
        return self

    def trigger(self):
        return 12


class PWM:
    def __init__(self, pin, freq, duty_u16):
        self.freq = self.duty_u16 = lambda value: None


def edge(number, down):
    import micropython

    Pin.down = number if down else None
    pin, handler = Pin.armed[number]
    micropython.heap_lock()  # as in a hard interrupt
    handler(pin)
    micropython.heap_unlock()


class I2C:
    def __init__(self, *_, **__):
        pass

    def writeto(self, address, data):
        print("oled", bytes(data).hex())


def idle():
    time.ms += 1
    due, button = presses[0]
    if time.ms == due:
        print("press")
        if button < 0:
            raise KeyboardInterrupt
        edge(BUTTON_PINS[button], True)
    elif time.ms == due + HOLD_MS:
        edge(BUTTON_PINS[presses.pop(0)[1]], False)


class machine:
    ADC = disable_irq = enable_irq = None


class neopixel:
    class NeoPixel:
        def __init__(self, pin, count):
            pass

        def write(self):
            print("leds", bytes(self.buf).hex())


class steady_os:
    urandom = bytes


machine.Pin, machine.PWM, machine.I2C, machine.idle = Pin, PWM, I2C, idle
for name in dir(os):
    if not hasattr(steady_os, name):
        setattr(steady_os, name, getattr(os, name))
sys.modules.update(machine=machine, neopixel=neopixel, time=time, os=steady_os)
sys.path[:] = [""]
vfs.umount("/")
vfs.mount(vfs.VfsLfs2(Flash(), progsize=256), "/")
os.chdir("/")
try:
    with open("main.py") as main:
        exec(main.read(), {"__name__": "__main__"})
except KeyboardInterrupt:
    image.close()
