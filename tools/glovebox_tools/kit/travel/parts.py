"""The kinds of part on the board.

Footprints are KiCad's own; docs/getting-a-box/travel.md has the sources for the rest.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Part:
    value: str
    footprint: str
    height: float  # above its side of the board, at most
    maker: str = ""
    number: str = ""
    lcsc: str = ""  # the assembler's stock number; what has none is only a hole or a mark
    usd: float = 0
    extended: bool = False  # the assembler charges to load its reel
    pins: tuple[str, ...] = ("1", "2")  # names, from pad 1


def _resistor(value: str, code: str, lcsc: str) -> Part:
    return Part(value, "Resistor_SMD:R_0603_1608Metric", 0.55, "UNI-ROYAL", f"0603WAF{code}T5E", lcsc, 0.005)


def _numbered(count: int) -> tuple[str, ...]:
    return tuple(str(pin + 1) for pin in range(count))


R330 = _resistor("330", "3300", "C23138")
R1K = _resistor("1k", "1001", "C21190")
R4K7 = _resistor("4.7k", "4701", "C23162")
R10K = _resistor("10k", "1002", "C25804")
R27K = _resistor("27k", "2702", "C22967")
R56K = _resistor("56k", "5602", "C23206")
R100K = _resistor("100k", "1003", "C25803")
R330K = _resistor("330k", "3303", "C23137")
R1M = _resistor("1M", "1004", "C22935")

# fmt: off
C100N = Part("100nF", "Capacitor_SMD:C_0603_1608Metric", 0.9,
             "Yageo", "CC0603KRX7R9BB104", "C14663", 0.006)
C22U = Part("22uF", "Capacitor_SMD:C_0805_2012Metric", 1.45,
            "Samsung", "CL21A226MAQNNNE", "C45783", 0.033)
INDUCTOR = Part("1uH", "Inductor_SMD:L_Sunlord_SWPA40xxS", 2.0,
                "Sunlord", "SWPA4020S1R0NT", "C91254", 0.06, True)
FUSE = Part("1.1A", "Fuse:Fuse_1206_3216Metric", 0.8,
            "Bourns", "MF-NSMF110-2", "C89654", 0.10, True)
P_FET = Part("AO3401A", "Package_TO_SOT_SMD:SOT-23", 1.25,
             "Alpha & Omega", "AO3401A", "C15127", 0.06, False, ("G", "S", "D"))
N_FET = Part("AO3400A", "Package_TO_SOT_SMD:SOT-23", 1.25,
             "Alpha & Omega", "AO3400A", "C20917", 0.08, False, ("G", "S", "D"))
LIMITER = Part("TPS2553", "Package_TO_SOT_SMD:SOT-23-6", 1.45,
               "Texas Instruments", "TPS2553DBVR", "C55266", 0.40, True,
               ("IN", "GND", "EN", "FAULT", "ILIM", "OUT"))
BOOST = Part("TPS61023", "Package_TO_SOT_SMD:SOT-563", 0.6,
             "Texas Instruments", "TPS61023DRLR", "C919459", 0.35, True,
             ("FB", "EN", "VIN", "GND", "SW", "VOUT"))
SHIFTER = Part("74LV1T125", "Package_TO_SOT_SMD:SOT-23-5", 1.45,
               "Texas Instruments", "SN74LV1T125DBVR", "C473338", 0.25, True,
               ("OE", "A", "GND", "Y", "VCC"))
LED = Part("WS2812B", "LED_SMD:LED_WS2812B_PLCC4_5.0x5.0mm_P3.2mm", 1.7,
           "Xinglight", "XL-5050RGBC-2812B", "C2843785", 0.04, True,
           ("VDD", "DOUT", "GND", "DIN"))
# The height is its body's. The case's keys rest on the nub above that.
BUTTON = Part("TS-1187A", "Button_Switch_SMD:SW_SPST_SKQG_WithStem", 1.2,
              "XKB", "TS-1187A-B-A-B", "C318884", 0.025)

# These go through the board, from the back. A socket's height includes its plug.
SOCKET = Part("Pico", "Connector_PinSocket_2.54mm:PinSocket_1x20_P2.54mm_Vertical", 8.5,
              "Kinghelm", "KH-2.54FH-1X20P-H8.5", "C2905423", 0.17, True, _numbered(20))
SCREEN = Part("OLED", "Connector_JST:JST_PH_B4B-PH-K_1x04_P2.00mm_Vertical", 8.0,
              "JST", "B4B-PH-K-S", "C131334", 0.05, True, ("GND", "VCC", "SCL", "SDA"))
LEADS = Part("3 x AA", "Connector_JST:JST_PH_B2B-PH-K_1x02_P2.00mm_Vertical", 8.0,
             "JST", "B2B-PH-K-S", "C131337", 0.04, True, ("+", "-"))
SLIDER = Part("Power", "Button_Switch_THT:SW_CuK_OS102011MA1QN1_SPDT_Angled", 4.7,
              "C&K", "OS102011MA1QN1", "C226259", 0.45, True, ("OFF", "COM", "ON"))
BUZZER = Part("Piezo", "Buzzer_Beeper:Buzzer_TDK_PS1240P02BT_D12.2mm_H6.5mm", 6.5,
              "TDK", "PS1240P02BT", "C76871", 0.25, True)

TEST_POINT = Part("Test", "TestPoint:TestPoint_THTPad_D2.0mm_Drill1.0mm", 0, pins=("1",))
SCREW_HOLE = Part("M3", "MountingHole:MountingHole_3.2mm_M3", 0, pins=())
PEG_HOLE = Part("Peg", "MountingHole:MountingHole_2.2mm_M2", 0, pins=())
FIDUCIAL = Part("Fiducial", "Fiducial:Fiducial_1mm_Mask2mm", 0, pins=())
# fmt: on

BY_VALUE = {part.value: part for part in list(globals().values()) if isinstance(part, Part)}
