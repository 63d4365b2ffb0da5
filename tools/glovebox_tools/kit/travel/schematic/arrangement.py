"""Where the main sheet has each part, and which pins it joins by a wire. `Sheet` explains the notation."""

from dataclasses import dataclass

from glovebox_tools.kit.travel import circuit


@dataclass(frozen=True)
class Block:
    corner: complex
    opposite: complex
    title: str
    note: str
    places: dict[str, tuple[complex, str]]
    wires: tuple[str, ...] = ()


MATRIX_AT, MATRIX_SIZE = 69 + 98j, 11 + 6j
_MARKS = [each.ref for each in circuit.components() if not each.pads]

# fmt: off
BLOCKS = (
    Block(
        6 + 6j, 84 + 31j, "Cells",
        "Q1 blocks a reversed pack. U1 switches the cells and limits them to 0.96 A. It needs 2.35 V.\n"
        "USB turns Q2 off, so that it cannot charge them.",
        {"J3": (11 + 17j, "mirrored"), "F1": (16 + 17j, "right"), "Q1": (26 + 18j, "right"),
         "C1": (33 + 17j, "down"), "U1": (43 + 17j, "plain"), "R2": (60 + 21j, "down"),
         "TP1": (62 + 17j, "plain"), "Q2": (72 + 18j, "right"), "R3": (72 + 23j, "down")},
        ("J3.1 F1.1", "F1.2 Q1.3", "Q1.2 31,17 ! C1.1 36,17 36,14 > 36,17 U1.1", "U1.5 R2.1",
         "U1.6 55,17 55,14 > 55,17 TP1.1 Q2.3", "Q2.2 76,17 ! 78,17 >", "Q2.1 72,22 74,22 > 72,22 R3.1"),
    ),
    Block(
        6 + 32j, 84 + 60j, "The switch, and switching off",
        "The slider raises ON, which starts U1. A pulse on POWER_OFF pulls ON low through Q5.\n"
        "Q3 and Q4 then hold each other on, and ON low, until the slider is moved.",
        {"R17": (14 + 42j, "right"), "SW13": (25 + 43j, "up"), "R18": (18 + 44j, "down"),
         "R1": (34 + 48j, "up"), "C2": (40 + 48j, "up"), "Q3": (50 + 48j, "flipped"),
         "Q4": (46 + 54j, "mirrored"), "Q5": (29 + 54j, "plain"), "R19": (57 + 54j, "down"),
         "C10": (63 + 54j, "down"), "R20": (20 + 54j, "down")},
        ("R17.2 SW13.3", "SW13.1 R18.1", "SW13.2 R1.2 34,43 C2.2 40,43 Q3.2",
         "28,48 < Q5.3 30,48 R1.1 C2.1 Q4.3 45,48 Q3.1", "Q3.3 51,54 Q4.1 51,54 R19.1 C10.1",
         "17,54 < R20.1 Q5.1"),
    ),
    Block(
        6 + 61j, 84 + 88j, "The LEDs' supply",
        "4.1 V, or VSYS if that is higher. U2 disconnects its output while LED_POWER is low.",
        {"C4": (14 + 72j, "down"), "L1": (29 + 67.5j, "right"), "U2": (26 + 72j, "plain"),
         "R10": (20 + 81j, "down"), "R8": (46 + 74j, "down"), "R9": (46 + 79j, "down"),
         "C5": (53 + 74j, "down"), "C6": (60 + 74j, "down"), "TP2": (66 + 74j, "plain")},
        ("12,72 < C4.1 22,72 22,67.5 L1.1 22,67.5 22,72 U2.3", "L1.2 37,72 U2.5",
         "U2.2 20,80 18,80 < 20,80 R10.1", "U2.6 R8.1 C5.1 C6.1 TP2.1 70,74 >", "U2.1 38,78 R8.2 R9.1"),
    ),
    Block(
        6 + 89j, 84 + 111j, "The LEDs' data",
        "U3 raises the Pico's 3.3 V to the LEDs' own supply, so it cannot feed them while they are off.",
        {"R11": (18 + 100j, "down"), "U3": (26 + 98j, "plain"), "R12": (42 + 100j, "right"),
         "TP4": (49 + 100j, "plain"), "C7": (58 + 103j, "down")},
        ("16,100 < R11.1 U3.2", "U3.4 R12.1", "R12.2 TP4.1 52,100 >"),
    ),
    Block(
        85 + 6j, 129 + 31j, "Gauges", "Half the cells' voltage, and half of USB's.",
        {"R4": (90 + 16j, "down"), "R5": (90 + 21j, "down"), "C3": (96 + 21j, "down"),
         "R6": (114 + 16j, "down"), "R7": (114 + 21j, "down")},
        ("R4.2 90,20 R5.1 90,20 C3.1 96,20 99,20 >", "R6.2 114,20 R7.1 114,20 117,20 >"),
    ),
    Block(
        130 + 6j, 160 + 31j, "Holes and marks", "Screws, the cradles' pegs, fiducials and ground.",
        {"TP3": (153 + 26j, "plain"),
         **{ref: (135 + 14j + 5 * complex(*divmod(number, 5)[::-1]), "plain")
            for number, ref in enumerate(_MARKS)}},
        ("TP3.1 150,26 ! 149,26 <",),
    ),
    Block(
        85 + 32j, 160 + 63j, "The Pico", "GP22 to ground tells the firmware that this is the travel board.",
        {"J1": (113 + 40j, "plain"), "J2": (121 + 40j, "plain")},
    ),
    Block(
        85 + 64j, 160 + 84j, "The screen",
        "If its lead is plugged in wrongly, U4 gives it 0.27 A for 8 ms, rests, and tries again.",
        {"C8": (92 + 73j, "down"), "R13": (97 + 73j, "down"), "C9": (97 + 78j, "down"),
         "U4": (107 + 73j, "plain"), "R14": (123 + 77j, "down"), "TP5": (127 + 73j, "plain"),
         "R15": (131 + 73j, "down"), "R16": (138 + 73j, "down"), "J4": (154 + 73j, "plain")},
        ("90,73 < C8.1 R13.1 U4.1", "U4.3 103,77 97,77 R13.2 C9.1 97,77 103,77 103,80 >", "U4.5 R14.1",
         "U4.6 TP5.1 R15.1 R16.1 J4.2"),
    ),
    Block(
        85 + 85j, 117 + 111j, "Buttons", "The Pico's own pull-ups hold them high.",
        {f"SW{number + 1}": (complex(93 + number // 6 * 16, 92 + number % 6 * 3.5), "plain")
         for number in range(12)},
    ),
    Block(
        118 + 85j, 160 + 98j, "Sound", "A piezo disc passes no steady current.",
        {"R21": (128 + 92j, "right"), "R22": (137 + 92j, "down"), "BZ1": (147 + 92j, "plain")},
        ("R21.2 R22.1 BZ1.1",),
    ),
)
# fmt: on
