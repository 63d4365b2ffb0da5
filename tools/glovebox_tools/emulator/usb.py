"""The computer's end of the chip's USB serial port."""

from rp2040py.usb.cdc import USBCDC

from glovebox_tools.emulator.chip import Chip


class Serial:
    def __init__(self, chip: Chip) -> None:
        self.received = bytearray()
        self.connected = False
        self._unsent = bytearray()
        self._usb = chip.mcu.usb_ctrl
        self._cdc = USBCDC(self._usb)
        self._cdc.on_serial_data = self.received.extend
        self._cdc.on_device_connected = self._connect
        # rp2040py answers every read at once with an empty packet, and the interrupts slow the chip to a
        # third of its speed. A real host leaves the read open until it has something to send.
        self._open_read = 0
        assert self._usb.on_endpoint_read and self._usb.on_reset
        self._control_read, self._forget_device = self._usb.on_endpoint_read, self._usb.on_reset
        self._usb.on_endpoint_read, self._usb.on_reset = self._read, self._disconnect

    def write(self, data: bytes) -> None:
        self._unsent += data
        self._deliver()

    def _connect(self) -> None:
        self.connected = True

    def _disconnect(self) -> None:
        self.connected, self._open_read = False, 0
        self._forget_device()

    def _read(self, endpoint: int, size: int) -> None:
        if endpoint == self._cdc._out_endpoint:
            self._open_read = size
            self._deliver()
        else:
            self._control_read(endpoint, size)

    def _deliver(self) -> None:
        if self._open_read and self._unsent:
            size, self._open_read = self._open_read, 0
            packet, self._unsent = self._unsent[:size], self._unsent[size:]
            self._usb.endpoint_read_done(self._cdc._out_endpoint, packet)
