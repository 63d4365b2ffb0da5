from glovebox_engine.gearit.rules import GearIt


class Slippery(GearIt):
    NAME = "slippery"
    drop = 2


RULES = Slippery
